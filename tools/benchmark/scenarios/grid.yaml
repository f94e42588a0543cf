title: A table of tables, written at random
flags: -Xms192m -Xmx192m
seed: 18
classes:
  Value: {number: long}
steps:
  - {cache: grid, slots: 1000}
  - {new: "Object[500]", count: 1000, into: grid}
  - repeat: 4000000
    steps:
      - {new: Value, as: "grid[random][random]"}
