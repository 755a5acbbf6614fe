#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace migrate::proof {

enum class Tool : std::uint8_t { Kustomize, Helm };

constexpr std::string_view name_of(Tool tool) { return tool == Tool::Helm ? "helm" : "kustomize"; }

/// What proof says about one build.
struct Verdict {
  Tool tool = Tool::Kustomize;
  /// The folder of the kustomization or chart, from the repository's root.
  std::string path;
  /// The file that gives a chart its values, or that adds Flux's patches. Otherwise "".
  std::string with;
  /// Why the build is unproved, or "".
  std::string reason;

  bool is_proved() const { return reason.empty(); }
  /// As a sentence names the build: `overlays/prod`, `charts/hub with envs/prod.yaml`.
  std::string name() const {
    return (path.empty() ? "." : path) + (with.empty() ? "" : " with " + with);
  }
};

}  // namespace migrate::proof
