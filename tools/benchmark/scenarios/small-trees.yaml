title: Many small trees, of which a few replace an entry of an index
flags: -Xms128m -Xmx128m
seed: 17
classes:
  Node: {left: ref, middle: ref, right: ref, key: int}
steps:
  - {cache: index, slots: 4000, evict: random}
  - repeat: 150000
    steps:
      - {tree: Node, depth: 4, as: parsed}
      - {set: branch, to: parsed.middle}
      - {chance: 0.2, then: [{add: branch, into: index}]}
