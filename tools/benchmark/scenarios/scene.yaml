title: A scene whose groups get new shapes, and whose frames point into it
flags: -Xms192m -Xmx192m
seed: 31
classes:
  Group: {shapes: ref, bounds: ref, flags: int}
  Shape: {outline: ref, style: ref, group: ref}
  Command: {target: ref, next: ref}
steps:
  - list: groups
  - repeat: 20000
    steps:
      - {new: Group, as: group}
      - {new: "Object[6]", as: group.shapes}
      - {add: group, into: groups}
  - {cache: frames, slots: 30}
  - repeat: 4000
    steps:
      - {new: Command, as: frame}
      - repeat: 250
        steps:
          - {set: group, to: "groups[random]"}
          - {new: Command, as: command}
          - {set: command.target, to: "group.shapes[random]"}
          - {set: command.next, to: frame}
          - {set: frame, to: command}
          - {new: "double[4]", as: group.bounds}
          - chance: 0.2
            then:
              - {new: Shape, as: shape}
              - {new: "float[8..120]", as: shape.outline}
              - {set: shape.group, to: group}
              - {set: "group.shapes[random]", to: shape}
      - {add: frame, into: frames}
