  /** Keeps batches of objects reachable, each for the same time. */
  static final class Lifetime {
    static final java.util.List<Lifetime> ALL = new java.util.concurrent.CopyOnWriteArrayList<Lifetime>();

    static final class Batch { Object[] objects; long birth; Batch next; }

    final long nanos;
    Batch first, last;

    Lifetime(long nanos) { this.nanos = nanos; }

    static synchronized Lifetime of(long nanos) {
      for (Lifetime known : ALL) if (known.nanos == nanos) return known;
      ALL.add(new Lifetime(nanos));
      return ALL.get(ALL.size() - 1);
    }

    static void expire() {
      for (int i = 0; i < ALL.size(); i++) ALL.get(i).expire(now());
    }

    synchronized void keep(Object[] objects) {
      Batch batch = new Batch();
      batch.objects = objects;
      batch.birth = now();
      if (first == null) first = batch; else last.next = batch;
      last = batch;
    }

    synchronized void expire(long now) {
      while (first != null && now - first.birth >= nanos) {
        // A dead batch in the old generation must not keep younger objects alive.
        Batch dead = first;
        first = dead.next;
        dead.next = null;
        dead.objects = null;
      }
    }
  }

  /** Allocates at a rate that changes evenly from first to last, and catches up on at most a second after a pause. */
  static void serve(double first, double last, long duration, int low, int high, long[] nanos, double[] shares) {
    final long tick = 1000000, backlog = 1000000000;
    java.util.Random lengths = new java.util.Random(1);
    double[] owed = new double[nanos.length];
    long[] lastBatch = new long[nanos.length];
    Lifetime[] lifetimes = new Lifetime[nanos.length];
    for (int i = 0; i < nanos.length; i++) lifetimes[i] = Lifetime.of(nanos[i]);
    for (long start = now(), served = 0; served < duration; ) {
      long span = Math.min(tick, duration - served);
      double bytes = (first + (last - first) * (served + span / 2) / duration) * span / 1e9;
      Lifetime.expire();
      for (int i = 0; i < nanos.length; i++) {
        // The header, the padding and the reference that holds the array count too.
        double size = (low + (double) high) / 2 + 16 + (low == high ? -low & 7 : 3.5) + (nanos[i] == 0 ? 0 : 4);
        owed[i] += bytes * shares[i] / size;
        int count = (int) owed[i];
        // A batch of very few objects would cost more than they do.
        if (count == 0 || count < 16 && size < 4096 && served - lastBatch[i] < Math.min(nanos[i] / 32, backlog)) continue;
        owed[i] -= count;
        lastBatch[i] = served;
        Object[] objects = nanos[i] == 0 ? null : new Object[count];
        while (count-- > 0) {
          byte[] object = new byte[low + lengths.nextInt(high - low + 1)];
          if (objects != null) objects[count] = object; else if (high <= 4096) sink = object; else discard(object);
        }
        if (objects != null) lifetimes[i].keep(objects);
      }
      served = Math.max(served + span, now() - start - backlog);
      rest(Math.max(0, served - (now() - start)));
    }
  }

  static void discard(Object object) { largeSink = object; largeSink = null; }
