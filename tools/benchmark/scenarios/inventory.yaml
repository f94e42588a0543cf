title: Shelves whose items are restocked, and baskets that pick from them
flags: -Xms160m -Xmx160m
seed: 53
classes:
  Item: {label: ref, price: long}
  Position: {item: ref, next: ref, amount: int}
  Basket: {first: ref, note: ref}
steps:
  - {cache: items, slots: 12000, evict: random}
  - {new: Item, count: 60000, into: items}
  - {cache: baskets, slots: 8000}
  - repeat: 700000
    steps:
      - {new: Basket, as: basket}
      - repeat: 4
        steps:
          - {new: Position, as: position}
          - {set: position.item, to: "items[random]"}
          - {set: position.next, to: basket.first}
          - {set: basket.first, to: position}
      - {chance: 0.3, then: [{new: "char[10..60]", as: basket.note}, {add: basket, into: baskets}]}
      - {chance: 0.1, then: [{new: Item, as: item}, {new: 12..40, as: item.label}, {add: item, into: items}]}
