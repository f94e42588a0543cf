title: A tree whose random branches are replaced
flags: -Xms192m -Xmx192m
seed: 14
classes:
  Node: {left: ref, right: ref}
steps:
  - {tree: Node, depth: 16, as: root}
  - repeat: 300000
    steps:
      - {set: at, to: root}
      - repeat: 12
        steps:
          - {chance: 0.5, then: [{set: at, to: at.left}], else: [{set: at, to: at.right}]}
      - {tree: Node, depth: 3, as: at.left}
