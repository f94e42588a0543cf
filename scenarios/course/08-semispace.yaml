title:
  en: Copying moves the live objects to the other half
  zh: 复制算法把存活对象搬到另一半
about:
  en: The dead are never touched, so the cost follows what is alive. Half the heap stands empty.
  zh: 死对象不会被访问，开销只取决于存活对象。代价是一半的堆始终空着。
collector: semispace
flags: -Xmx4m
classes:
  Node: {next: ref, data: ref}
steps:
  - {new: 500K}
  - {new: Node, as: head}
  - {new: 500K}
  - {new: 200K, as: head.data}
  - {new: Node, as: head.next}
  - {new: 200K, as: head.next.data}
  - {new: 500K, as: last}
  - drop: last
  - say:
      en: This half is full. Four objects are copied, and the rest is simply left behind.
      zh: 这一半满了。四个对象被复制过去，其余的直接丢弃。
  - {new: 500K, as: next}
  - {check: head.next.data, is: alive}
  - {check: last, is: gone}
