title: A heap that grows with a list of pairs
flags: -Xms32m -Xmx512m
classes:
  Pair: {a: ref, b: ref}
steps:
  - list: all
  - repeat: 2500000
    steps:
      - {new: Pair, as: p}
      - {new: 16, as: p.a}
      - {add: p, into: all}
  - {set: p, to: "all[0]"}
