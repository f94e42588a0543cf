title: Wide records and small reference arrays of drawn length
flags: -Xms160m -Xmx160m
seed: 12
classes:
  Item: {owner: ref}
  Holder: {items: ref, meta: ref}
steps:
  - {cache: holders, slots: 10000}
  - repeat: 1500000
    steps:
      - {new: Holder, as: holder}
      - {new: "Object[4..40]", as: holder.items}
      - {new: Item, as: "holder.items[0]"}
      - {new: Item, as: "holder.items[3]"}
      - {set: "holder.items[0].owner", to: holder}
      - {add: holder, into: holders}
