  /** Each thread's clock jumps over the sleeps that were left out. */
  static final ThreadLocal<Long> skipped = new InheritableThreadLocal<Long>();
  static { skipped.set(0L); }

  static long now() { return System.nanoTime() + skipped.get(); }

  static void rest(long nanos) { skipped.set(skipped.get() + nanos); }
