title:
  en: Roots and reachability
  zh: 根与可达性
about:
  en: An object lives as long as a chain of references leads to it from a root, such as a local variable.
  zh: 只要从根（例如局部变量）出发有一条引用链能到达，对象就活着。
collector: mark-sweep
flags: -Xmx2m
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: Node, as: a}
  - {new: Node, as: b}
  - {new: 300K, as: b.data}
  - {set: a.next, to: b}
  - {new: Node, as: c}
  - {new: 300K, as: c.data}
  - say:
      en: The variables a, b and c are roots. Now b and c are set to null.
      zh: 变量 a、b、c 是根。现在把 b 和 c 设为 null。
  - drop: [b, c]
  - gc
  - say:
      en: b's object survived, because a still leads to it. Nothing led to c's.
      zh: b 的对象活了下来，因为从 a 还能到达它。c 的对象则无路可达。
  - {check: b, is: alive}
  - {check: c, is: gone}
  - drop: a
  - gc
  - {check: b, is: gone}
