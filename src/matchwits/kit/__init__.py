"""Printable kits: labels, boards, handouts and the teacher's guide, as one PDF."""

from matchwits.kit.assembly import Kit, machine_kit, programming_kit
from matchwits.kit.settings import LABELS, PAPERS, PARTS

__all__ = ["LABELS", "PAPERS", "PARTS", "Kit", "machine_kit", "programming_kit"]
