title: Lists of many objects
flags: -Xms256m -Xmx256m
classes:
  Point: {x: double, y: double}
steps:
  - repeat: 30
    steps:
      - list: points
      - {new: Point, count: 200000, into: points}
      - list: picked
      - {repeat: 100000, steps: [{add: "points[random]", into: picked}]}
