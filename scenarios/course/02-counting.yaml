title:
  en: Reference counting frees at once, and leaks a cycle
  zh: 引用计数立即释放对象，却会泄漏循环引用
about:
  en: Each object counts the references to it. HotSpot does not work this way.
  zh: 每个对象记录有多少引用指向自己。HotSpot 并不这样做。
collector: reference-counting
flags: -Xmx2m
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: 300K, as: single}
  - drop: single
  - say:
      en: Its count fell to zero, so it is gone without any collection.
      zh: 它的计数降到了零，不用任何回收就被释放了。
  - {check: single, is: gone}
  - {new: Node, as: a}
  - {new: 300K, as: a.data}
  - {new: Node, as: b}
  - {new: 300K, as: b.data}
  - {set: a.next, to: b}
  - {set: b.next, to: a}
  - drop: [a, b]
  - gc
  - say:
      en: a and b are unreachable, but each keeps the other's count at one.
      zh: a 和 b 已不可达，但它们互相让对方的计数保持为 1。
  - {check: a, is: alive}
  - {check: b, is: alive}
