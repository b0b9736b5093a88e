#include "app/gui/tabs/page_table.hpp"

#include "app/gui/details/cluster_pages.hpp"
#include "app/gui/details/result_pages.hpp"
#include "app/gui/details/rows_page.hpp"
#include "app/gui/details/sweep_page.hpp"
#include "app/gui/volume/fraction_page.hpp"
#include "app/gui/volume/measure_pages.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

DetailPage* makePage(const PageContext& context, const PageLinks& links) {
  using enum model::ViewKind;
  switch (context.view.kind) {
    case rows: return new RowsPage(widgets::toQt(context.view.title), context.workspace, context.step);
    case list: return new ListPage(context, links.selector);
    case clusters: return links.selector != nullptr ? new ProfilePage(context, *links.selector) : nullptr;
    case sweep: return new SweepPage(context);
    case convergence: return new ConvergencePage(context);
    case matches: return new MatchPage(context);
    case beforeAfter: return new BeforeAfterPage(context);
    case fractions: return links.display != nullptr ? new FractionPage(context, *links.display) : nullptr;
    case curve: return new CurvePage(context);
    case distribution: return new DistributionPage(context);
    case thresholdCurve: return new ThresholdCurvePage(context);
    // These act on the tab's plots and slices, or on the step's form.
    case histogram:
    case chart:
    case colors:
    case axes:
    case pairs:
    case iterations:
    case overlay:
    case thresholds:
    case region:
    case strokes:
    case ruler:
    case crop: break;
  }
  return nullptr;
}

}  // namespace warplens::gui
