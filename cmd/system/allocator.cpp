// jemalloc reads this when the program is linked with it. Huge pages spare a large run most of its
// page faults. The rest lets each phase reuse what the one before it freed: by default a large free
// block is not cut up for small requests, and stays apart from other threads.
// NOLINTNEXTLINE(*-avoid-non-const-global-variables)
extern "C" const char* const malloc_conf =
    "thp:always,narenas:2,lg_extent_max_active_fit:30,oversize_threshold:0,dirty_decay_ms:200";
