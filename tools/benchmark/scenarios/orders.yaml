title: Orders with a customer and lines, some of which are kept for a while
flags: -Xms192m -Xmx192m
seed: 7
classes:
  Order: {customer: ref, lines: ref, note: ref, id: long}
  Customer: {name: ref, since: long}
steps:
  - {cache: open, slots: 60000, evict: random}
  - repeat: 1500
    steps:
      - repeat: 400
        steps:
          - {new: Order, as: order}
          - {new: Customer, as: order.customer}
          - {new: 8..40, as: order.customer.name}
          - {new: "Object[4]", as: order.lines}
          - {new: 60, as: "order.lines[0]"}
          - {new: 300, count: 12}
          - chance: 0.3
            then:
              - {add: order, into: open}
      - sleep: 1ms
