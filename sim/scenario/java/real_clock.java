  static long now() { return System.nanoTime(); }

  static void rest(long nanos) {
    for (long end = now() + nanos; nanos > 0; nanos = end - now()) java.util.concurrent.locks.LockSupport.parkNanos(nanos);
  }
