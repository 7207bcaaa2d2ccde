"""Typer's help and usage errors, in Spanish."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write_usage(ctx.command_path, "ORDEN …", prefix="Uso: ")
        formatter.write_paragraph()
        formatter.write_text(self.help or "")
        with formatter.section("Órdenes (cada una se explica con --help)"):
            first_lines = [(n, (c.help or "").splitlines()[0]) for n, c in self.commands.items()]
            formatter.write_dl(first_lines)


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [p for p in self.params if isinstance(p, TyperArgument)]
        options: list[Any] = [p for p in self.params if p not in arguments]
        names = [_name(p) if p.required else f"[{_name(p)}]" for p in arguments]
        formatter.write_usage(ctx.command_path, " ".join([*names, "[opciones]"]), prefix="Uso: ")
        formatter.write_paragraph()
        formatter.write_text(self.help or "")
        rows = [(_name(p), p.help or "") for p in arguments]
        rows += [(f"{p.opts[0]} {p.metavar or ''}".strip(), p.help or "") for p in options]
        if rows:
            with formatter.section("Argumentos y opciones"):
                formatter.write_dl(rows)


def _name(parameter: Any) -> str:
    return parameter.name.upper() if isinstance(parameter, TyperArgument) else parameter.opts[0]


def usage_problem(error: Any) -> str:
    context = getattr(error, "ctx", None)
    match type(error).__name__:
        case "MissingParameter":
            problem = f"Falta {_name(error.param)}"
        case "BadParameter":
            problem = f"El valor de {_name(error.param)} no es válido"
        case "NoSuchOption":
            problem = f"No existe la opción {error.option_name}"
        case "BadOptionUsage":
            problem = f"A la opción {error.option_name} le falta o le sobra un valor"
        case _ if context and context.parent:
            problem = "Sobran argumentos (un nombre con espacios va entre comillas)"
        case _:
            problem = "No existe esa orden"
    return f"{problem}; consulta «{context.command_path if context else 'curso'} --help»."
