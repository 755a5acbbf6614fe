// jemalloc reads this when the program is linked with it. Huge pages spare a large run most of its
// page faults, and a program that exits within seconds gains nothing by returning memory early.
// NOLINTNEXTLINE(*-avoid-non-const-global-variables)
extern "C" const char* const malloc_conf = "thp:always,narenas:2,dirty_decay_ms:-1";
