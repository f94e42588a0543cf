title: A linked queue, whose dead nodes in the old generation keep young ones alive
flags: -Xms160m -Xmx160m
classes:
  Node: {next: ref, item: ref}
steps:
  - {new: Node, as: head}
  - {set: tail, to: head}
  - {repeat: 50000, steps: [{new: Node, as: tail.next}, {set: tail, to: tail.next}]}
  - repeat: 3000000
    steps:
      - {new: Node, as: tail.next}
      - {set: tail, to: tail.next}
      - {new: 72, as: tail.item}
      - {set: head, to: head.next}
