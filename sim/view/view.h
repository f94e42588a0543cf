#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/compare/comparison.h"
#include "sim/explain/catalogue.h"

namespace gcsim {

struct ViewOptions {
  Language language = Language::english;  ///< The one that the page opens in.
  std::set<GcId> gcs;                     ///< Single actions for these collections, instead of the first of each kind.
  Listener* also = nullptr;
};

/// Runs the scenario, and returns a page that steps through the run. An `OutOfMemoryError`, or an object lost to
/// `--break`, is a part of the lesson. Otherwise it throws as `run_logged` does.
std::string lesson_page(const Setup& setup, const Scenario& scenario, const ViewOptions& options = {});

struct CourseFile {
  std::string name;
  std::string html;
};

/// A page for every built-in lesson, and "index.html".
std::vector<CourseFile> course_pages(CollectorDescriptors collectors, Language language);

/// Runs the variants as `compare` does, and puts them on one time axis.
struct ComparisonPage {
  ComparisonPage(const std::vector<Variant>& variants, const Scenario& scenario, CollectorDescriptors collectors,
                 const ViewOptions& options = {});

  std::vector<VariantResult> results;
  std::string html;
};

}  // namespace gcsim
