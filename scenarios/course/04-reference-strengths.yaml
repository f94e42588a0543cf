title:
  en: Strong, soft, weak and phantom references
  zh: 强、软、弱、虚引用
about:
  en: From JDK 9 on the collector clears phantom references too. Try --jdk 8 to see the referent stay.
  zh: 从 JDK 9 起，收集器也会清除虚引用。用 --jdk 8 可以看到被引用的对象留下来。
jdk: 17
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
steps:
  - {new: 1M, as: strong}
  - {new: 2M, as: cached}
  - {soft: cached, as: softly}
  - {new: 1M, as: listener}
  - {weak: listener, as: weakly}
  - {new: 1M, as: resource}
  - {phantom: resource, as: ghost}
  - drop: [cached, listener, resource]
  - gc
  - say:
      en: The first collection takes what is only weakly or phantom reachable.
      zh: 第一次回收就带走了只有弱引用或虚引用指向的对象。
  - {check: weakly, is: cleared}
  - {check: resource, is: gone}
  - {check: softly, is: not-cleared}
  - say:
      en: A soft reference goes when memory runs out, just before the JVM would fail.
      zh: 软引用在内存耗尽、JVM 即将报错之前才被清除。
  - {new: 7M, as: large}
  - {new: 7500K, as: larger}
  - {check: softly, is: cleared}
  - {check: strong, is: alive}
