title: A small graph among large arrays
flags: -Xms32m -Xmx32m
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: Node, as: head}
  - {new: Node, as: head.next}
  - {new: 200K, as: head.data}
  - {new: Node, as: lost}
  - {set: lost.next, to: head}
  - {new: 3M, as: big}
  - {new: 1K, count: 12K}
  - drop: lost
  - gc
  - {new: Node, as: head.next.next}
  - drop: big
  - {new: 1K, count: 4K}
  - gc
