title: Linked lists as trees of one field
flags: -Xms128m -Xmx128m
classes:
  Link: {next: ref, value: int}
steps:
  - {cache: chains, slots: 50}
  - repeat: 2000
    steps:
      - {tree: Link, depth: 5000, as: chain}
      - {set: second, to: chain.next}
      - {add: chain, into: chains}
