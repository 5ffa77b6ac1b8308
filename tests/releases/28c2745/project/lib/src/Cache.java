class Cache {
  void put(String key, int size) {
    Preconditions.checkArgument(size > 0, "Invalid size for %s: %s", key, size);
    if (closed) {
      throw new IllegalStateException("the pool is closed");
    }
    throw new IllegalStateException("Cannot evict " + key + " from the cache");
  }
}
