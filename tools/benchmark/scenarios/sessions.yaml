title: Sessions that point at each other, of which the newest are kept
flags: -Xms160m -Xmx160m
seed: 3
classes:
  Session: {user: ref, referrer: ref, cart: ref, opened: long}
  Item: {next: ref, label: ref, price: int}
steps:
  - {cache: live, slots: 40000}
  - {new: Session, as: session}
  - repeat: 700000
    steps:
      - {new: Session, as: session}
      - {new: 10..60, as: session.user}
      - {new: Item, as: session.cart}
      - {new: Item, as: session.cart.next}
      - {new: 24, as: session.cart.next.label}
      - {add: session, into: live}
      - chance: 0.05
        then:
          - {set: other, to: "live[random]"}
          - {set: session.referrer, to: other}
        else:
          - {new: 200, count: 4}
