title:
  en: A crowded survivor space lowers the threshold
  zh: Survivor 区拥挤时阈值会降低
about:
  en: The sizes are summed over all ages up to the threshold. No single age has to fill half the space.
  zh: 大小是按年龄从小到大累加的，并不要求某一个年龄单独占满一半。
flags: -Xms40m -Xmx40m -Xmn20m -XX:SurvivorRatio=8 -XX:+UseSerialGC
  -XX:+PrintGCDetails -XX:+PrintTenuringDistribution
steps:
  - {new: 400K, as: first}
  - {new: 9M, count: 2}
  - {new: 600K, as: second}
  - {new: 9M}
  - say:
      en: >-
        Ages 1 and 2 together pass half of the 2048K survivor space. The threshold falls to 2, for the next
        collection.
      zh: 年龄 1 和 2 加起来超过了 2048K Survivor 区的一半。阈值降为 2，从下一次回收起生效。
  - {check: first, in: survivor, age: 2}
  - {new: 9M}
  - {check: first, in: old}
  - {check: second, in: survivor}
