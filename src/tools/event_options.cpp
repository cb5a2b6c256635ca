#include "tools/event_options.h"

#include "inspect/format.h"
#include "inspect/provenance.h"

namespace fragscope {
inline namespace deferred {

ToolOption optionToGoTo(const Situation& now, std::string label, EventId event) {
    const Trace& trace = now.probed->trace;
    ToolOption option{std::move(label), now.asked, {}, callerLineOf(now.outline, trace, event)};
    option.event = listedEventOf(now.outline, trace, event);
    option.selected = trace.events[*option.event].site == now.chosen;
    if (now.asked.tool->followsChosen) option.choice.scalar.reset();
    return option;
}

ToolOption optionForPair(const Situation& now, const std::string& heading, EventPair pair) {
    const Trace& trace = now.probed->trace;
    const OtherRun& other = *now.second.run;
    const SiteId site = trace.events[pair.own].site;
    const EventId theirs = listedEventOf(other.outline, other.trace, pair.other);
    const SiteId theirSite = other.trace.events[theirs].site;
    std::string there =
        formatBrief(other.outline.site(theirSite).type, other.trace.valueOf(theirs));
    if (other.siteFor(site) != other.trace.events[pair.other].site)
        there += " at " + other.outline.describe(other.outline.lineOf(theirSite));
    return optionToGoTo(now,
                        heading + " at " + now.outline.describe(now.outline.lineOf(site)) + ": " +
                            describeEvent(now.outline, trace, pair.own) + ", against " + there,
                        pair.own);
}

}  // namespace deferred
}  // namespace fragscope
