title: Mailboxes that collect messages and are emptied
flags: -Xms96m -Xmx96m -XX:NewRatio=3
seed: 77
classes:
  Mailbox: {newest: ref, owner: ref}
  Message: {earlier: ref, parts: ref, sender: ref}
steps:
  - {cache: boxes, slots: 5000}
  - {new: Mailbox, count: 5000, into: boxes}
  - repeat: 100
    steps:
      - repeat: 8000
        steps:
          - scope:
              - {set: box, to: "boxes[random]"}
              - {new: Message, as: message}
              - list: parts
              - {new: 20..120, count: 3, into: parts}
              - {set: message.parts, to: parts}
              - {set: message.earlier, to: box.newest}
              - {set: box.newest, to: message}
              - {chance: 0.25, then: [{drop: box.newest}]}
