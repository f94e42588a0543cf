title:
  en: HotSpot collects a cycle
  zh: HotSpot 能回收循环引用
about:
  en: A tracing collector asks what is reachable, not what is referred to.
  zh: 追踪式收集器看的是对象是否可达，而不是是否被引用。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: Node, as: a}
  - {new: 300K, as: a.data}
  - {new: Node, as: b}
  - {new: 300K, as: b.data}
  - {set: a.next, to: b}
  - {set: b.next, to: a}
  - drop: a
  - gc
  - say:
      en: b is a root and leads to a, so both live.
      zh: b 是根，并且能到达 a，所以两者都活着。
  - {check: a, is: alive}
  - drop: b
  - gc
  - say:
      en: They still refer to each other, but no root leads to them.
      zh: 它们仍然互相引用，但从任何根都到不了它们。
  - {check: a, is: gone}
  - {check: b, is: gone}
