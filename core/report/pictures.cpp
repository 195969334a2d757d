#include "core/report/pictures.h"

#include "core/base/words.h"
#include "core/report/writers.h"
#include "core/text/reveal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace inquest::report {
namespace {

constexpr double pictureWidth = 940;
constexpr double letterWidth = 6.6;

constexpr std::string_view ink = "#1b2130";
constexpr std::string_view grey = "#5a637a";
constexpr std::string_view lightGrey = "#b9c0cf";
constexpr std::string_view red = "#c73227";
constexpr std::string_view green = "#1e8a4c";
constexpr std::string_view blue = "#2456c9";
constexpr std::array<std::string_view, 6> partitionColours{"#cfdfff", "#ffe2b5", "#cdeedb",
                                                           "#e6d8fb", "#c9edf2", "#f0ecbd"};

/// SVG Tiny, which Qt draws too.
class Drawing {
public:
    void box(double x, double y, double width, double height, std::string_view fill, std::string_view more = {})
    {
        m_shapes += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" {}/>)", x, y,
                                width, height, fill, more);
    }
    void line(double x1, double y1, double x2, double y2, std::string_view colour, std::string_view more = {})
    {
        m_shapes += fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}" {}/>)", x1, y1, x2,
                                y2, colour, more);
    }
    /// Its tip is at `y`, and its base `height` below that.
    void arrowhead(double x, double y, double height, std::string_view colour)
    {
        m_shapes += fmt::format(R"(<polygon points="{0:.1f},{1:.1f} {2:.1f},{4:.1f} {3:.1f},{4:.1f}" fill="{5}"/>)", x,
                                y, x - height * 0.6, x + height * 0.6, y + height, colour);
    }
    void text(double x, double y, std::string_view text, std::string_view colour, std::string_view anchor = "middle")
    {
        m_shapes += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}" text-anchor="{}">{}</text>)", x, y, colour,
                                anchor, escapedHtml(printable(text)));
    }

    [[nodiscard]] std::string svg(double height, int fontSize, std::string_view label) const
    {
        return fmt::format(
            R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}"><g font-family="Inter, sans-serif" font-size="{}">{}</g></svg>)",
            pictureWidth, height, escapedHtml(label), fontSize, m_shapes);
    }

private:
    std::string m_shapes;
};

bool fitsIn(std::string_view text, double room)
{
    return static_cast<double>(displayWidth(printable(text))) * letterWidth <= room;
}

/// The end of a name tells more than its start.
std::string endOf(std::string_view text, double room)
{
    if (fitsIn(text, room))
        return std::string(text);
    text.remove_prefix(characterStart(text, text.size() - std::min<std::size_t>(text.size(), 400)));
    while (!text.empty() && !fitsIn(text, room - letterWidth))
        text.remove_prefix(decodeUtf8(text, 0).size);
    return text.empty() ? "" : "…" + std::string(text);
}

std::string numberLineSketch(const NumberLine& line, const BySide<std::string>& keys)
{
    constexpr int half = 30;
    std::string axis = fmt::format("|{0:-<{1}}{0:=<{2}}|{0:=<{2}}{0:-<{1}}|", "", half / 2 - 1, half / 2);
    std::string sketch;
    for (const Side side : bothSides) {
        const long column = half + std::lround(line.places[side] * half);
        sketch += fmt::format("{:>{}} {}\n", "v", column + 1, keys[side]);
    }
    return fmt::format("{}{}\n{}   {}   {}", sketch, axis, line.ticks[0], line.ticks[1], line.ticks[2]);
}

class TimelineDrawing {
public:
    TimelineDrawing(const splits::Timeline& timeline, std::size_t first, std::size_t playhead)
        : m_timeline(timeline),
          m_first(first),
          m_end(std::min(first + stepsDrawn, timeline.steps.size())),
          m_playhead(playhead),
          m_from(first == 0 ? 0 : timeline.steps[first].x - 0.75),
          m_to(m_end == timeline.steps.size() ? timeline.width : timeline.steps[m_end - 1].x + 0.75)
    {
        for (std::size_t index = m_first; index < m_end; ++index) {
            m_tops[timeline.steps[index].lane];
            m_tops[timeline.steps[index].confLane];
        }
        m_tops.erase(splits::none);
        for (auto& [lane, top] : m_tops) {
            top = m_height + (timeline.lanes[lane].isConf ? 12 : 0);
            m_height = top + laneHeight;
        }
    }

    Picture draw()
    {
        for (const auto& [lane, top] : m_tops)
            m_drawing.line(left, top + barHeight / 2, pictureWidth, top + barHeight / 2, "#e6e9ef");
        std::string sketch;
        for (std::size_t index = m_first; index < m_end; ++index) {
            const splits::Step& step = m_timeline.steps[index];
            drawLink(step, index);
            sketch += fmt::format("{}{:>3} {} {}", sketch.empty() ? "" : "\n", index + 1,
                                  step.overwrites() || step.wrong() ? "✕" : " ", m_timeline.describe(index));
        }
        for (const auto& [lane, top] : m_tops)
            drawLane(m_timeline.lanes[lane], top);
        return {.svg = m_drawing.svg(m_height, 12, "What each thread did, from left to right"), .sketch = sketch};
    }

private:
    static constexpr double left = 110;
    static constexpr double laneHeight = 40;
    static constexpr double barHeight = 26;

    [[nodiscard]] double pixelOf(double x) const
    {
        return left + (std::clamp(x, m_from, m_to) - m_from) / (m_to - m_from) * (pictureWidth - left);
    }
    [[nodiscard]] std::string_view fading(std::size_t step) const
    {
        return step < m_playhead ? "" : R"( opacity="0.3")";
    }

    void drawLane(const splits::Lane& lane, double top)
    {
        m_drawing.text(0, top + 17, endOf(lane.name, left - 6), ink, "start");
        for (const splits::Bar& bar : barsIn(lane, m_from, m_to)) {
            const splits::Step& step = m_timeline.steps[bar.step];
            const double x = pixelOf(bar.begin) + 1;
            const double width = std::max(pixelOf(bar.end) - x - 1, 1.0);
            const std::string edge = step.wrong() ? fmt::format(R"( stroke="{}" stroke-width="2")", red)
                                     : lane.isConf && m_timeline.inferred
                                         ? fmt::format(R"( stroke="{}" stroke-dasharray="3 3")", grey)
                                         : "";
            m_drawing.box(x, top, width, barHeight,
                          step.path == splits::none
                              ? "#f3f4f7"
                              : partitionColours.at(m_timeline.colours[step.path] % partitionColours.size()),
                          fmt::format(R"(rx="4"{}{})", edge, fading(bar.step)));
            const std::string label = m_timeline.labelOf(lane, bar, false);
            m_drawing.text(x + width / 2, top + 17,
                           fitsIn(label, width - 4) ? label : endOf(m_timeline.labelOf(lane, bar, true), width - 2),
                           bar.step < m_playhead ? ink : lightGrey);
        }
    }

    void drawLink(const splits::Step& step, std::size_t index)
    {
        if (step.confLane == splits::none)
            return;
        const bool isFaulty = (step.overwrites() || step.wrong()) && index < m_playhead;
        const std::string_view colour = isFaulty ? red : lightGrey;
        const double x = pixelOf(step.x);
        const double thread = m_tops[step.lane] + barHeight;
        const double conf = m_tops[step.confLane];
        m_drawing.line(x, thread, x, conf, colour,
                       fmt::format(R"(stroke-width="{}"{})", isFaulty ? 2 : 1,
                                   m_timeline.inferred ? R"( stroke-dasharray="4 3")" : ""));
        const double size = isFaulty ? 9 : 6;
        const bool writes = step.action == splits::Action::Write;
        m_drawing.arrowhead(x, writes ? conf : thread, writes ? -size : size, colour);
    }

    const splits::Timeline& m_timeline;
    std::size_t m_first;
    std::size_t m_end;
    std::size_t m_playhead;
    double m_from;
    double m_to;
    std::map<std::uint32_t, double> m_tops; ///< Of the lanes that the steps touch.
    double m_height = 4;
    Drawing m_drawing;
};

} // namespace

Picture drawNumberLine(const NumberLine& line, const BySide<std::string>& keys)
{
    constexpr double centre = pictureWidth / 2;
    constexpr double reach = 360;
    constexpr double axis = 74;
    Drawing drawing;
    drawing.box(centre - reach / 2, axis - 16, reach, 32, "#fbdedb");
    drawing.line(20, axis, pictureWidth - 20, axis, grey);
    double x = centre - reach;
    for (const std::string& tick : line.ticks) {
        drawing.line(x, axis - 16, x, axis + 22, grey);
        drawing.text(x, axis + 40, tick, ink);
        x += reach;
    }
    for (const Side side : bothSides) {
        const bool isLeft = side == Side::Left;
        const double at = centre + line.places[side] * reach;
        const double top = isLeft ? 6 : 28;
        // The label points away from the other key's stem, unless the edge is near.
        const bool pointsLeft =
            std::abs(line.places[side]) > 0.5
                ? at > centre
                : line.places[side] <= line.places[opposite(side)] && (isLeft || line.places.left != line.places.right);
        drawing.line(at, top, at, axis, isLeft ? blue : red);
        drawing.box(at - 5, axis - 5, 10, 10, isLeft ? blue : red, isLeft ? R"(rx="5")" : "");
        drawing.text(at + (pointsLeft ? -7 : 7), top + 11, endOf(keys[side], 260), isLeft ? blue : red,
                     pointsLeft ? "end" : "start");
    }
    return {.svg = drawing.svg(axis + 48, 14, line.caption), .sketch = numberLineSketch(line, keys)};
}

Picture drawTimeline(const splits::Timeline& timeline, std::size_t first, std::size_t playhead)
{
    return TimelineDrawing(timeline, first, playhead).draw();
}

Picture drawCounts(const splits::Exploration& exploration, std::span<const std::uint64_t> seen)
{
    constexpr double base = 130;
    constexpr std::size_t mostBars = 48;
    const std::vector<std::uint64_t>& counts = exploration.distribution.counts;
    const std::vector<splits::CountBar> bars = countBars(exploration.distribution, 0, counts.size() - 1, mostBars);
    const double tallest = std::ranges::max(bars, {}, &splits::CountBar::share).share;
    const double step = std::min((pictureWidth - 80) / static_cast<double>(bars.size()), 80.0);
    const std::uint64_t truth = exploration.scenario.trueCount();

    Drawing drawing;
    std::string sketch;
    std::array<double, 3> labelEnds{};
    double x = (pictureWidth - step * static_cast<double>(bars.size() - 1)) / 2;
    for (const splits::CountBar& bar : bars) {
        const auto holds = [&](std::uint64_t count) { return count >= counts[bar.first] && count <= counts[bar.last]; };
        const auto found = std::ranges::find_if(seen, holds);
        const std::string label = holds(truth)          ? grouped(truth) + " true"
                                  : found != seen.end() ? grouped(*found) + " seen"
                                                        : "";
        const std::string_view colour = holds(truth) ? green : label.empty() ? lightGrey : red;
        const double height = std::max(bar.share / tallest * (base - 6), 3.0);
        drawing.box(x - step * 0.36, base - height, step * 0.72, height, colour);

        const bool isEnd = &bar == &bars.front() || &bar == &bars.back();
        const std::string shown = label.empty() && (isEnd || step >= 60)
                                      ? grouped(counts[&bar == &bars.back() ? bar.last : bar.first])
                                      : label;
        const double halfWidth = static_cast<double>(shown.size()) * letterWidth / 2 + 3;
        auto* const row = std::ranges::find_if(labelEnds, [&](double end) { return end <= x - halfWidth; });
        if (!shown.empty() && row != labelEnds.end()) {
            drawing.text(x, base + 17 + 16.0 * static_cast<double>(row - labelEnds.begin()), shown,
                         label.empty() ? grey : colour);
            *row = x + halfWidth;
        }
        sketch += fmt::format("{}{:>13} {:#<{}}{}", sketch.empty() ? "" : "\n",
                              grouped(counts[bar.first]) + (bar.first == bar.last ? " " : "+"), "#",
                              std::lround(bar.share / tallest * 40), label.empty() ? "" : " " + label);
        x += step;
    }
    const auto labelRows = static_cast<double>(std::ranges::count_if(labelEnds, [](double end) { return end > 0; }));
    return {.svg = drawing.svg(base + 8 + 16 * labelRows, 12, "A bar for each count"), .sketch = sketch};
}

} // namespace inquest::report
