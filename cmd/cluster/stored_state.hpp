#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/cluster/resources.hpp"

namespace migrate::cli {

/// Checks what the API server records beside an object's manifest.
class StoredState {
 public:
  /// Reads the catalog's `dropped-versions` and `helm-owned-crds` for the selected targets.
  explicit StoredState(LiveFindings& findings);

  bool wants_group(std::string_view group) const;
  bool wants(const Resource& resource) const;
  void check(const Resource& resource, const Json& object) const;

 private:
  struct Dropped {
    KindSet kinds;
    std::vector<std::string_view> versions;
    /// The target still serves them, but a later release will not.
    bool later;
  };

  void check_stored_versions(const std::string& name, const Json& definition) const;
  void check_ownership(const std::string& name, const Json& definition) const;
  void check_managed_fields(const Resource& resource, const Json& object) const;

  LiveFindings* findings_;
  std::vector<Dropped> dropped_;
  std::vector<std::string_view> helm_owned_;
};

}  // namespace migrate::cli
