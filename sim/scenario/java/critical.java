  /** Plain Java cannot enter a JNI critical section, but a Deflater stays in one while it works. */
  static final class Critical {
    static final byte[] INPUT = new byte[32768], OUTPUT = new byte[40000];
    static { new java.util.Random(1).nextBytes(INPUT); }

    static void stay(long nanos) {
      java.util.zip.Deflater deflater = new java.util.zip.Deflater();
      for (long start = System.nanoTime(); System.nanoTime() - start < nanos; deflater.reset()) {
        deflater.setInput(INPUT);
        deflater.finish();
        deflater.deflate(OUTPUT);
      }
      deflater.end();
    }
  }
