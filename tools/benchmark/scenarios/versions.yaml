title: A persistent tree, of which each version copies one path
flags: -Xms192m -Xmx192m
seed: 59
classes:
  Node: {left: ref, right: ref, key: int}
steps:
  - {tree: Node, depth: 14, as: root}
  - {cache: versions, slots: 20000}
  - repeat: 400000
    steps:
      - {set: old, to: root}
      - {new: Node, as: root}
      - {set: copy, to: root}
      - repeat: 10
        steps:
          - {new: Node, as: next}
          - chance: 0.5
            then: [{set: copy.left, to: next}, {set: copy.right, to: old.right}, {set: old, to: old.left}]
            else: [{set: copy.right, to: next}, {set: copy.left, to: old.left}, {set: old, to: old.right}]
          - {set: copy, to: next}
      - {set: copy.left, to: old.left}
      - {set: copy.right, to: old.right}
      - {add: root, into: versions}
