title: Middling trees in a cache
flags: -Xms192m -Xmx192m
classes:
  Node: {left: ref, right: ref, value: int}
steps:
  - {cache: trees, slots: 64}
  - repeat: 3000
    steps:
      - {tree: Node, depth: 11, as: t}
      - {drop: t.left.left}
      - {add: t, into: trees}
