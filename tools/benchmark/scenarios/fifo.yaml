title: Plain objects through a long queue
flags: -Xms256m -Xmx256m
classes:
  Order: {price: long, amount: long}
steps:
  - {cache: queue, slots: 400000}
  - repeat: 12000000
    steps:
      - {new: Order, into: queue}
