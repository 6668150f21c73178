"""Threads of made-up forums, in the shapes that real engines and skins have."""

TABLE = [
    (41, "DJ", 2, "La lluvia golpea las ruinas. ¿Qué hacéis?"),
    (44, "Íñigo Núñez", 7, "<b>Brand</b>, despacio, enciende una antorcha. [tirada 1d20]"),
    (47, "Marta", 9, "{quote}Voy detrás. [tirada 1d6]"),
    (52, "Íñigo Núñez", 7, "Abro la puerta."),
]
QUOTED = "Brand, despacio, enciende una antorcha. [tirada 1d20]"


def document(posts, around=""):
    head = '<head><meta charset="utf-8"><title>La cripta - Foro</title></head>'
    return f"<html>{head}<body><nav>{around}</nav>{posts}</body></html>"


def cards(rows=TABLE, quote='<div class="eco">{}</div>'):
    """An engine with stripes, a signature inside the text, and a post's place beside its number."""
    return "".join(
        f'<article class="ficha {("odd", "even")[n % 2]}" data-index="{n}" id="m-{number}">'
        f'<header><span class="quien"><a href="/gente.php?u={account}">{name}</a></span> <i>Mensajes: {n + 90}</i>'
        f'<time datetime="2026-03-0{n + 1}T10:00:00+00:00"></time> <a href="/post/{number}">#{n + 1}</a></header>'
        f'<div class="cuerpo"><p>{text.format(quote="</p>" + quote.format(QUOTED) + "<p>")}</p>'
        '<div class="firma-usuario">Suerte [tirada 1d100]</div></div></article>'
        for n, (number, name, account, text) in enumerate(rows)
    )


def two_rows(rows=TABLE):
    """A table in which a post's account is in a second row, and its signature under a line."""
    quote = f'</span><table><tr><td class="quote">{QUOTED}</td></tr></table><span class="postbody">'
    posts = "".join(
        f'<tr><td><span class="name"><a name="{number}"></a><b>{name}</b></span></td><td><table>'
        f'<tr><td><span class="postdetails">Publicado: 0{n + 1} Mar 2026 10:00</span></td></tr>'
        f'<tr><td><span class="postbody">{text.format(quote=quote)}<br>{"_" * 17}<br>[tirada 1d100]</span></td></tr>'
        f'</table></td></tr><tr><td><a href="profile.php?u={account}">Perfil</a></td></tr>'
        for n, (number, name, account, text) in enumerate(rows)
    )
    return f'<table><tr><td><table class="forumline">{posts}</table></td></tr></table>'


def foroactivo_skin(rows=TABLE):
    """Every wrapper is renamed, and the players all write inside the same frame."""
    advert = (0, "Contenido patrocinado", 0, "Compra")
    return "".join(
        f'<div class="rol post--{number}" id="p{number}"><div class="pj"><a href="/u{account}">{name}</a></div>'
        f'<div class="relato-texto"><div class="marco-texto">{text.format(quote=f"<blockquote>{QUOTED}</blockquote>")}'
        "</div>Fuera del marco.</div></div>"
        for number, name, account, text in (*rows[:2], advert, *rows[2:])
    )
