// jemalloc reads this when the program is linked with it.
// NOLINTNEXTLINE(*-avoid-non-const-global-variables)
extern "C" const char* const malloc_conf =
    // Huge pages spare a large run most of its page faults.
    "thp:always,"
    // libyaml's buffers, which it asks for with every text, stay in the thread's cache.
    "tcache_max:65536,tcache_gc_incr_bytes:16777216,"
    // Each phase reuses what the one before it freed. By default a large free block is not cut up
    // for small requests.
    "narenas:2,lg_extent_max_active_fit:30,oversize_threshold:0,dirty_decay_ms:200";
