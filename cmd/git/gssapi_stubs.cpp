// Debian has no static GSSAPI, which libgit2 needs only to log in to servers. The program never
// does that, so these stand in for it when libgit2 is linked statically.
#include <cstdlib>

extern "C" {
const void* GSS_C_NT_HOSTBASED_SERVICE = nullptr;
void gss_delete_sec_context() { std::abort(); }
void gss_display_status() { std::abort(); }
void gss_import_name() { std::abort(); }
void gss_indicate_mechs() { std::abort(); }
void gss_init_sec_context() { std::abort(); }
void gss_release_buffer() { std::abort(); }
void gss_release_name() { std::abort(); }
void gss_release_oid_set() { std::abort(); }
}
