title:
  en: "Cards: how a young collection finds references from the old generation"
  zh: 卡表：新生代回收如何找到来自老年代的引用
about:
  en: A store into an old object dirties its card. Run this with --break cards to see an object get lost without that.
  zh: 向老年代对象写入引用会把它所在的卡标脏。加上 --break cards 运行，可以看到没有这一步时对象如何丢失。
flags: -Xms40m -Xmx40m -Xmn20m -XX:SurvivorRatio=8 -XX:+UseSerialGC
classes:
  Holder: {payload: ref}
steps:
  - {new: Holder, as: holder}
  - gc
  - {new: 500K, as: payload}
  - say:
      en: >-
        The holder is old. The write barrier dirties its card, and the card is all that the next collection looks at
        in old.
      zh: holder 已在老年代。写屏障把它的卡标脏，下一次回收在老年代里只看这张卡。
  - {set: holder.payload, to: payload}
  - drop: payload
  - {new: 9M, count: 2}
  - {check: payload, in: survivor}
  - say:
      en: Now the holder dies. A young collection cannot know that, so the dead holder keeps the payload alive.
      zh: 现在 holder 死了。新生代回收无从得知，所以死去的 holder 仍让 payload 活着。
  - drop: holder
  - {new: 9M}
  - {check: payload, is: alive}
  - gc
  - {check: payload, is: gone}
