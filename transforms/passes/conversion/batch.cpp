#include "transforms/passes/conversion/batch.hpp"

namespace migrate {
namespace {

/// Enough work to be worth handing to a thread.
constexpr std::size_t kPartsPerBatch = 256;

std::size_t file_of(const Part& part) { return part.file->source.number; }

DisjointSets linked_files(const Parts& parts, std::size_t files) {
  DisjointSets sets(files);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    if (part.holder != npos) sets.join(file_of(part), file_of(parts[part.holder]));
    for (const std::size_t link : part.links) sets.join(file_of(part), file_of(parts[link]));
    for (const Operation& operation : part.operations) {
      sets.join(file_of(part), operation.path->region->source->number);
    }
  }
  return sets;
}

}  // namespace

std::vector<Batch> make_batches(const Parts& parts, std::size_t files,
                                std::vector<std::size_t>& places) {
  DisjointSets sets = linked_files(parts, files);
  std::vector<std::size_t> batch_of_set(files, npos);
  std::vector<Batch> batches;
  places.reserve(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::size_t& batch = batch_of_set[sets.group_of(file_of(parts[i]))];
    if (batch == npos) {
      if (batches.empty() || batches.back().members.size() >= kPartsPerBatch) {
        batches.push_back({.places = &places});
      }
      batch = batches.size() - 1;
    }
    places.push_back(batches[batch].members.size());
    batches[batch].members.push_back(i);
  }
  return batches;
}

}  // namespace migrate
