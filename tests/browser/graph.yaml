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
  - {new: 100K, count: 400}
  - drop: lost
  - gc
  - {new: Node, as: head.next.next}
  - drop: big
  - {new: 100K, count: 400}
  - gc
