title:
  en: An object is promoted when its age reaches the threshold
  zh: 对象的年龄达到阈值时晋升
about:
  en: Its age is the number of times that it has been copied to a survivor space.
  zh: 年龄就是它被复制到 Survivor 区的次数。
flags: -Xms40m -Xmx40m -Xmn20m -XX:SurvivorRatio=8 -XX:+UseSerialGC -XX:MaxTenuringThreshold=2
  -XX:+PrintGCDetails -XX:+PrintTenuringDistribution
steps:
  - {new: 256K, as: kept}
  - {new: 9M, count: 2}
  - {check: kept, in: survivor, age: 1}
  - {new: 9M}
  - say:
      en: It has reached the threshold of 2, so the next collection, its third, promotes it.
      zh: 它已达到阈值 2，所以下一次（也就是它经历的第三次）回收会让它晋升。
  - {check: kept, in: survivor, age: 2}
  - {new: 9M}
  - {check: kept, in: old}
