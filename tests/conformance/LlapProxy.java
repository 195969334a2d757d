package org.apache.hadoop.hive.llap.io.api;

/** MapReduce tasks ask this class whether they run inside LLAP. Spark's copy of Hive leaves its jar out. */
public class LlapProxy {
    public static boolean isDaemon() {
        return false;
    }
}
