title: Trees in which every node has a record of its own
about: A step names a field of Node, so the lowest levels of a tree are not grouped as they are in binary-trees.
flags: -Xms96m -Xmx96m -Xmn24m
classes:
  Node: {left: ref, right: ref}
steps:
  - {tree: Node, depth: 18, as: longLived}
  - repeat: 300
    steps:
      - {tree: Node, depth: 15, as: shortLived}
      - {set: half, to: shortLived.left}
      - {set: half, to: half.right}
