title: A stack that grows and shrinks
flags: -Xms128m -Xmx128m
seed: 5
classes:
  Frame: {below: ref, locals: ref}
steps:
  - {new: Frame, as: top}
  - repeat: 3000
    steps:
      - repeat: 1500
        steps:
          - {new: Frame, as: frame}
          - {new: "Object[3]", as: frame.locals}
          - {set: frame.below, to: top}
          - {set: top, to: frame}
      - {repeat: 1490, steps: [{set: top, to: top.below}]}
