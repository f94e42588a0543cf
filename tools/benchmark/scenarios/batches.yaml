title: Batches of a hundred records, linked and then dropped
flags: -Xms128m -Xmx128m
seed: 2
classes:
  Row: {next: ref, text: ref, id: long}
steps:
  - {cache: recent, slots: 200}
  - repeat: 50000
    steps:
      - drop: head
      - repeat: 100
        steps:
          - {new: Row, as: row}
          - {new: 16..64, as: row.text}
          - {set: row.next, to: head}
          - {set: head, to: row}
      - {add: head, into: recent}
