  abstract static class Worker extends Thread {
    static final java.util.List<Worker> STARTED = new java.util.ArrayList<Worker>();

    abstract void work() throws Exception;

    void launch() {
      STARTED.add(this);
      start();
    }

    public void run() {
      try {
        work();
      } catch (OutOfMemoryError error) {
        error.printStackTrace();
        System.exit(1);
      } catch (Exception error) {
        throw new IllegalStateException(error);
      }
    }

    static void joinAll() throws Exception {
      for (Worker worker : STARTED) worker.join();
      STARTED.clear();
    }
  }
