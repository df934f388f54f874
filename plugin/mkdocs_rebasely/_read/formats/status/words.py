"""The words that decision records use for their status, in the commonest languages."""

import re
import unicodedata

_LABELS = """
    status state statut état estado estatus situação stato zustand stan durum статус состояние стан
    ステータス 状態 状态 狀態 상태
"""
_VALUES = {
    "accepted": """
        accepté acceptée approuvé approuvée adopté adoptée validé validée akzeptiert angenommen
        genehmigt beschlossen aceptado aceptada aprobado aprobada aceito aceita aceite aprovado aprovada
        accettato accettata approvato approvata geaccepteerd aanvaard goedgekeurd zaakceptowany
        zaakceptowana zaakceptowano przyjęty przyjęta принят принято принята 承認 承認済 承認済み 採用
        採択 受理 決定 已接受 接受 已采纳 采纳 已批准 已通过 승인 승인됨 채택 채택됨 수락됨
    """,
    "proposed": """
        proposé proposée vorgeschlagen vorschlag propuesto propuesta proposto proposta voorgesteld
        proponowany предложен предложено предложена 提案 提案中 提案済み 提议 已提议 提议中 제안 제안됨
    """,
    "draft": """
        brouillon entwurf borrador rascunho bozza szkic черновик 下書き ドラフト 草案 草稿 초안
    """,
    "rejected": """
        rejeté rejetée refusé refusée abgelehnt verworfen rechazado rechazada rejeitado rejeitada
        rifiutato rifiutata respinto afgewezen odrzucony odrzucona отклонен отклонено отклонена 却下
        却下済み 否決 不採用 棄却 已拒绝 拒绝 거부 거부됨 기각
    """,
    "deprecated": """
        déprécié dépréciée obsolète veraltet obsoleto obsoleta deprecado deprecada deprecato verouderd
        устарел устарело устарела 非推奨 廃止 廃止済み 已弃用 已废弃 弃用 폐기 폐기됨
    """,
    "superseded": """
        remplacé remplacée ersetzt abgelöst reemplazado reemplazada sustituido sustituida substituído
        substituída sostituito sostituita vervangen zastąpiony заменен заменено заменена 置換 置換済み
        置き換え 置き換え済み 已取代 已被取代 대체 대체됨
    """,
}
OTHER_STATUSES = re.compile(
    r"(?:accepted|active|adopted|agreed|amended|approved|decided|implemented|pending|open|rfc|wip|proposal"
    r"|experimental|(?:in |under )?(?:review|discussion|progress)|on hold|deferred|postponed|withdrawn"
    r"|abandoned|declined|cancell?ed|obsolete|retired|reverted|archived|part(?:ial)?ly \w+)\b",
    re.IGNORECASE,
)
"""English statuses that show as they are typed. The model knows which of them are in force."""

ARROW = r"(?:[-=–—]{1,2}>|[→⇒⟶⟹➔➜➡⮕]\ufe0f?)"
LATER = r"[,;(]\s*(?:but\s+|and\s+)?(?:now|later|then)\s"
"""These two lead from one status to the next."""
NOBODY = r"[\s.–—-]*(?:(?:none|n/?a|nothing|nil|null|tbd|not applicable)\b[^\[\d]*)?$"
"""What a field such as "Superseded by" holds while there is no such record."""


def _folded(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


_LABEL_SET = frozenset(map(_folded, _LABELS.split()))
_TRANSLATIONS = {_folded(word): status for status, words in _VALUES.items() for word in words.split()}


def is_status_label(text: str) -> bool:
    """Whether a heading or a field's name says "status", with any sign, emoji or number around it."""
    return _folded(re.sub(r"^[\W\d_]+|[\W_]+$", "", text)) in _LABEL_SET


def translated(word: str) -> str:
    return _TRANSLATIONS.get(_folded(word), word)
