#include "ui/widgets/step_chain_dialog.h"

#include "core/base/problem.h"
#include "core/cipher/key_as_iv.h"
#include "core/join/join_spec.h"
#include "core/join/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>

namespace inquest::ui {

bool hasSettings(StepKind kind)
{
    return kind == StepKind::TakePart || kind == StepKind::StripPhonePrefix || kind == StepKind::Encrypt ||
           isCast(kind);
}

StepDialog::StepDialog(Step step, SharedKey key, QWidget* parent)
    : QDialog(parent),
      m_step(std::move(step)),
      m_key(std::move(key)),
      m_form(new QFormLayout),
      m_problem(new Paragraph({}, "bad"))
{
    setObjectName(QStringLiteral("stepDialog"));
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Key step: %1").arg(qs(stepTitle(m_step.kind))));
    setMinimumWidth(scaled(420));
    m_problem->setObjectName(QStringLiteral("problem"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_ok = buttons->button(QDialogButtonBox::Ok);
    m_ok->setObjectName(QStringLiteral("ok"));
    setLook(m_ok, "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* lines = new QVBoxLayout(this);
    lines->addLayout(m_form);
    lines->addWidget(m_problem, 1, Qt::AlignTop);
    lines->addWidget(buttons);

    if (m_step.kind == StepKind::TakePart) {
        addSeparatorField(tr("&Separator"), tr("Such as :"));
        addPartField();
    } else if (m_step.kind == StepKind::StripPhonePrefix) {
        addSeparatorField(tr("&Country code"), tr("Such as 86"));
    } else if (m_step.kind == StepKind::Encrypt) {
        addRecipeFields();
    } else {
        addTypeField();
    }
    m_form->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus();
    validate();
}

void StepDialog::addSeparatorField(const QString& label, const QString& example)
{
    m_separator = newLineEdit(QStringLiteral("separator"), example);
    m_separator->setAccessibleName(QString(label).remove(u'&'));
    m_separator->setText(qs(m_step.separator));
    m_form->addRow(label, m_separator);
    connect(m_separator, &QLineEdit::textChanged, this, &StepDialog::validate);
}

void StepDialog::addPartField()
{
    m_part = new QSpinBox;
    m_part->setObjectName(QStringLiteral("part"));
    m_part->setAccessibleName(tr("Part"));
    m_part->setRange(1, 999);
    m_part->setValue(m_step.part);
    m_form->addRow(tr("&Part, counting from 1"), m_part);
    connect(m_part, &QSpinBox::valueChanged, this, &StepDialog::validate);
}

void StepDialog::addTypeField()
{
    m_type = newCombo(QStringLiteral("type"), tr("Type"));
    m_type->setEditable(true);
    m_type->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    for (const char* type :
         {"string", "int", "bigint", "decimal(38,0)", "float", "double", "date", "timestamp", "boolean"})
        m_type->addItem(QLatin1String(type));
    m_type->setCurrentText(qs(typeName(m_step.type)));
    m_form->addRow(tr("&Type"), m_type);
    connect(m_type, &QComboBox::currentTextChanged, this, &StepDialog::validate);
}

void StepDialog::addRecipeFields()
{
    const std::vector<std::pair<std::string, QString>> fields{
        {"cipher", tr("&Cipher or hash")}, {"mode", tr("&Mode")},      {"padding", tr("&Padding")},
        {"key_derivation", tr("&Key")},    {"iv", tr("&IV")},          {"encoding", tr("&Written as")},
        {"wrap", tr("&Line breaks")},      {"charset", tr("&Text in")}};
    for (const auto& field : fields) {
        QComboBox* combo = m_recipeFields[field.first] = newCombo(qs(field.first), QString(field.second).remove(u'&'));
        combo->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        for (const RecipeChoice& option : recipeChoices(field.first))
            combo->addItem(qs(option.label), qs(option.value));
        m_form->addRow(field.second, combo);
        connect(combo, &QComboBox::activated, this, [this, name = field.first] { followChoice(name); });
        if (field.first == "iv") {
            m_ivText = newLineEdit(QStringLiteral("ivText"), tr("The IV"));
            m_form->addRow(QString(), m_ivText);
            connect(m_ivText, &QLineEdit::textEdited, this, &StepDialog::validate);
        }
    }
    m_form->addRow(new Paragraph(tr("The key itself is entered on the page, and is never saved."), "muted"));
    showRecipe(m_step.recipe);
}

void StepDialog::showRecipe(const Recipe& recipe)
{
    const Json json = recipeToJson(recipe);
    for (const auto& field : m_recipeFields) {
        const std::string value = json[field.first];
        const std::size_t colon = value.find(':');
        choose(field.first, value.substr(0, colon == std::string::npos ? colon : colon + 1));
        if (colon != std::string::npos)
            m_ivText->setText(qs(value.substr(colon + 1)));
    }
}

std::string StepDialog::choice(const std::string& field) const
{
    return m_recipeFields.at(field)->currentData().toString().toStdString();
}

void StepDialog::choose(const std::string& field, std::string_view value)
{
    QComboBox* combo = m_recipeFields.at(field);
    if (combo->findData(qs(value)) < 0)
        combo->addItem(qs(value), qs(value));
    combo->setCurrentIndex(combo->findData(qs(value)));
}

/// Moves the other fields to what usually goes with the one that was just chosen.
void StepDialog::followChoice(const std::string& field)
{
    const bool gcm = choice("mode") == "gcm";
    if (field == "cipher") {
        const Recipe usual = recipeFromJson({{"cipher", choice("cipher")}});
        if (!usual.isBlockCipher() || choice("mode") == "none")
            showRecipe(usual);
    } else if (field == "mode") {
        choose("padding", gcm ? "none" : "pkcs7");
        choose("iv", choice("mode") == "ecb" ? "none" : "fixed:");
    } else if (field == "iv") {
        m_ivText->setText(choice("iv") == "random-prefix:" ? QString::number(gcm ? 12 : 16) : QString());
    }
    validate();
}

Step StepDialog::readFields() const
{
    Step step = m_step;
    if (m_separator)
        step.separator = m_separator->text().toStdString();
    if (m_part)
        step.part = m_part->value();
    if (m_type)
        step.type = findType(m_type->currentText().toStdString());
    if (step.kind == StepKind::TakePart && step.separator.empty())
        fail(tr("Give the text that stands between the parts.").toStdString());
    if (step.kind == StepKind::StripPhonePrefix) {
        std::erase(step.separator, '+');
        if (step.separator.empty() || step.separator.find_first_not_of("0123456789") != std::string::npos)
            fail(tr("Give the country code in digits.").toStdString());
    }
    if (step.kind == StepKind::Encrypt) {
        Json json;
        for (const auto& field : m_recipeFields)
            json[field.first] = choice(field.first);
        const std::string typed = m_ivText->text().trimmed().toStdString();
        if (choice("iv").starts_with("fixed") && m_key && ivGivesKeyAway(typed, *m_key))
            fail(tr("That is the key, and an IV is saved in the case.").toStdString(),
                 tr("If the job does use its key as the IV, choose “the key as IV”.").toStdString());
        if (choice("iv").ends_with(':'))
            json["iv"] = choice("iv") + typed;
        step.recipe = recipeFromJson(json);
    }
    return step;
}

void StepDialog::validate()
{
    if (m_ivText) {
        const bool block = recipeFromJson({{"cipher", choice("cipher")}}).isBlockCipher();
        for (const char* field : {"mode", "padding", "iv"})
            m_form->setRowVisible(m_recipeFields.at(field), block);
        m_form->setRowVisible(m_ivText, choice("iv").ends_with(':'));
        m_ivText->setPlaceholderText(choice("iv") == "random-prefix:" ? tr("Its length in bytes")
                                                                      : tr("The IV, in hex"));
    }
    const Result<Step> step = attempt([&] { return readFields(); });
    m_step = step.value_or(m_step);
    m_ok->setEnabled(step.has_value());
    const bool random = m_step.kind == StepKind::Encrypt && !m_step.recipe.isDeterministic();
    m_problem->setText(!step    ? shown(step.error().sentence())
                       : random ? tr("This gives another value each time, so it can never join on equality.")
                                : QString());
}

} // namespace inquest::ui
