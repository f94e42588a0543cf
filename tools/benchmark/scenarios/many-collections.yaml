title: About 10,000 collections
flags: -Xms64m -Xmx64m -Xmn20m
steps:
  - {cache: recent, slots: 2000}
  - repeat: 10500
    steps:
      - {new: 2K..6K, count: 100, into: recent}
      - {new: 1K, count: 16K}
      - sleep: 20ms
