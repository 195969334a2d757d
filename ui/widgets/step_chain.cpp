#include "ui/widgets/step_chain.h"

#include "core/join/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/step_chain_dialog.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QShortcut>

namespace inquest::ui {
namespace {

QMenu* newStepMenu(QWidget* parent)
{
    QMenu* menu = newPopupMenu(parent);
    menu->setObjectName(QStringLiteral("stepMenu"));

    return menu;
}

} // namespace

class StepChain::StepChip : public QPushButton {
public:
    explicit StepChip(const Step& step) : m_label(Value::words(stepLabel(step)))
    {
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        const QString recipe = step.kind == StepKind::Encrypt
                                   ? qs(cipherLabel(step.recipe) + '\n' + encodingLabel(step.recipe) + '\n')
                                   : QString();
        setToolTip(plainTip(recipe + StepChain::tr("Click to change, move or remove this step.")));
        setNote({});
    }

    void setNote(const StepNote& note)
    {
        m_note = note;
        QStringList words{describeValue(m_label)};
        if (!note.remark.isEmpty())
            words << note.remark;
        if (note.matches)
            words << StepChain::tr("matches: %1").arg(number(*note.matches));
        setAccessibleName(words.join(QStringLiteral(", ")));
        updateGeometry();
        update();
    }

    [[nodiscard]] QSize sizeHint() const override
    {
        return {qCeil(labelWidth() + remarkWidth() + countWidth()) + scaled(m_note.matches ? 16 : 22), scaled(30)};
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return {scaled(60), scaled(30)}; }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPushButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(theme().font);
        painter.setPen(theme().text);
        const QRectF inside = QRectF(rect()).adjusted(scaled(10), scaled(5), -scaled(5), -scaled(5));
        const qreal labelEnd = std::min(labelWidth(), inside.width() - remarkWidth() - countWidth());
        paintValue(painter, QRectF(inside.left(), inside.top(), labelEnd + 1, inside.height()), m_label);
        if (!m_note.remark.isEmpty())
            paintValue(painter, inside.adjusted(labelEnd + scaled(6), 0, 0, 0), Value::remark(m_note.remark));
        if (!m_note.matches)
            return;
        const ToneColours& colours = theme().of(*m_note.matches > 0 ? Tone::Good : Tone::Bad);
        const QRectF pill = inside.adjusted(inside.width() - countWidth() + scaled(7), 0, 0, 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.chip);
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
        painter.setPen(colours.text);
        painter.drawText(pill, Qt::AlignCenter, number(*m_note.matches));
    }

private:
    [[nodiscard]] qreal labelWidth() const { return valueWidth(m_label, theme().font); }
    [[nodiscard]] qreal remarkWidth() const
    {
        return m_note.remark.isEmpty() ? 0 : valueWidth(Value::remark(m_note.remark), theme().font) + scaled(6);
    }
    [[nodiscard]] qreal countWidth() const
    {
        return m_note.matches ? QFontMetricsF(theme().font).horizontalAdvance(number(*m_note.matches)) + scaled(25) : 0;
    }

    Value m_label;
    StepNote m_note;
};

StepChain::StepChain(const QString& objectName, const QString& accessibleName, const SharedKey& key) : m_key(key)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    new FlowLayout(this);
    rebuild();
}

void StepChain::setSteps(std::vector<Step> steps)
{
    if (steps == m_steps)
        return;
    m_steps = std::move(steps);
    rebuild();
}

void StepChain::setNotes(const std::vector<StepNote>& notes)
{
    for (std::size_t index = 0; index < m_chips.size(); ++index)
        m_chips[index]->setNote(index < notes.size() ? notes[index] : StepNote());
}

void StepChain::rebuild()
{

    const auto add = [&](QWidget* widget, const QString& name) {
        widget->setObjectName(objectName() + u'.' + name);
        layout()->addWidget(widget);
        widget->show();
    };
    clearLayout(layout());
    m_chips.clear();
    for (std::size_t index = 0; index < m_steps.size(); ++index) {
        if (index > 0) {
            auto* arrow = new Label(QStringLiteral("→"), "muted");
            arrow->setMinimumHeight(scaled(30));
            layout()->addWidget(arrow);
        }
        auto* chip = m_chips.emplace_back(new StepChip(m_steps[index]));
        add(chip, QString::number(index));
        connect(chip, &QPushButton::clicked, this, [this, index] { offerChanges(index); });
        const auto onKey = [&](const QKeySequence& keys, const std::function<void()>& act) {
            connect(new QShortcut(keys, chip, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this, act);
        };
        onKey(Qt::Key_Delete, [this, index] { remove(index); });
        onKey(Qt::Key_F2, [this, index] { ask(index, m_steps[index]); });
        onKey(Qt::CTRL | Qt::Key_Left, [this, index] { swapWith(index, index - 1); });
        onKey(Qt::CTRL | Qt::Key_Right, [this, index] { swapWith(index, index + 1); });
    }
    m_add = newButton({}, tr("+ step"));
    m_add->setAccessibleName(tr("Add a step: %1").arg(accessibleName()));
    m_add->setMinimumHeight(scaled(30));
    add(m_add, QStringLiteral("add"));
    connect(m_add, &QPushButton::clicked, this, &StepChain::offerNewSteps);
}

void StepChain::offerNewSteps()
{
    QMenu* menu = newStepMenu(this);
    const auto offer = [&](const QString& name, QString title, const Step& step) {
        title[0] = title[0].toUpper();
        QAction* action = menu->addAction(hasSettings(step.kind) ? title + u'…' : title);
        action->setObjectName(name);
        connect(action, &QAction::triggered, this, [this, step] { ask(m_steps.size(), step); });
    };
    for (const StepKind kind : allStepKinds()) {
        if (kind == StepKind::Lower || kind == StepKind::RepairBase64 || kind == StepKind::StripPhonePrefix ||
            kind == StepKind::EmptyIsNull || kind == StepKind::Encrypt || kind == StepKind::Cast)
            menu->addSeparator();
        if (kind != StepKind::Encrypt) {
            offer(qs(stepId(kind)), qs(stepTitle(kind)),
                  {.kind = kind, .separator = kind == StepKind::TakePart ? ":" : ""});
            continue;
        }
        offer(qs(stepId(kind)), tr("Encrypt"), {.kind = kind});
        offer(QStringLiteral("hash"), tr("Hash"), {.kind = kind, .recipe = usualRecipe(Recipe::Cipher::Sha256)});
    }
    popUpBelow(menu, m_add);
}

void StepChain::offerChanges(std::size_t index)
{
    QMenu* menu = newStepMenu(this);
    const auto offer = [&](const char* name, const QString& title, bool enabled, const std::function<void()>& act) {
        QAction* action = menu->addAction(title);
        action->setObjectName(QLatin1String(name));
        action->setEnabled(enabled);
        // The page may have set other steps while the menu was open.
        connect(action, &QAction::triggered, m_chips[index], act);
    };
    if (hasSettings(m_steps[index].kind))
        offer("edit", tr("Change…\tF2"), true, [this, index] { ask(index, m_steps[index]); });
    offer("earlier", tr("Move earlier\tCtrl+Left"), index > 0, [this, index] { swapWith(index, index - 1); });
    offer("later", tr("Move later\tCtrl+Right"), index + 1 < m_steps.size(),
          [this, index] { swapWith(index, index + 1); });
    offer("remove", tr("Remove\tDel"), true, [this, index] { remove(index); });
    popUpBelow(menu, m_chips[index]);
}

void StepChain::ask(std::size_t index, const Step& step)
{
    const auto put = [this, index](const Step& settled) {
        if (index < m_steps.size())
            m_steps[index] = settled;
        else
            m_steps.push_back(settled);
        commit(index);
    };
    if (!hasSettings(step.kind))
        return put(Step(step));
    auto* dialog = new StepDialog(step, m_key, this);
    connect(dialog, &QDialog::accepted, this, [dialog, put] { put(dialog->step()); });
    dialog->open();
}

void StepChain::swapWith(std::size_t index, std::size_t other)
{
    if (std::max(index, other) >= m_steps.size())
        return;
    std::swap(m_steps[index], m_steps[other]);
    commit(other);
}

void StepChain::remove(std::size_t index)
{
    m_steps.erase(m_steps.begin() + static_cast<std::ptrdiff_t>(index));
    commit(index);
}

void StepChain::commit(std::size_t focus)
{
    const bool byKeyboard = focusWidget() && window()->focusWidget() == focusWidget();
    rebuild();
    if (byKeyboard)
        (focus < m_chips.size() ? m_chips[focus] : m_add)->setFocus();
    emit edited();
}

} // namespace inquest::ui
