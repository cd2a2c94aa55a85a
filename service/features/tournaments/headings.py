"""Work out what the headings of a roster mean."""

import re

from service.features.accounts import names

LAST_HEADER_ROW = 100
FIELDS = (
    *("name", "first_name", "last_name", "seed", "club"),
    *("player", "member1", "member2", "external_id"),
)

_HEADINGS = {
    "name": "name names fullname playername entrantname 名前 お名前 なまえ 氏名 姓名 選手名 "
    "参加者名 参加者氏名 プレイヤー名 プレーヤー名 nom nombre nome naam namn navn nimi nomcomplet "
    "nombrecompleto imięinazwisko jméno név isim adsoyad имя фио 이름 성명 名称 pairname ペア名 "
    "yourname participantname фамилияимя имяифамилия",
    # These head the name, unless another column is plainly that.
    "person": "entrant participant pair 選手 参加者 プレイヤー プレーヤー ペア teilnehmer spieler "
    "joueur jugador giocatore jogador speler gracz участник 选手",
    "player": "player",  # Beside a name, this column holds the id of an account.
    "first_name": "firstname first givenname forename 名 vorname prénom prenom voornaam förnamn "
    "fornavn etunimi imię given",
    "last_name": "lastname last familyname surname 姓 氏 名字 苗字 nachname familienname "
    "nomdefamille apellido apellidos cognome sobrenome apelido achternaam efternamn etternavn "
    "efternavn sukunimi nazwisko příjmení фамилия 성 family",
    "seed": "seed seeds seeding seedno シード シード順 シード順位 シード番号 setzplatz setzung "
    "têtedesérie cabezadeserie 种子 시드",
    "club": "club clubs clubname クラブ クラブ名 所属 所属名 所属先 所属クラブ 所属団体 "
    "verein klub clube klubb circolo seura клуб 俱乐部 소속 所属クラブ名 所属団体名 vereniging "
    "forening förening kulüp egyesület oddíl 俱樂部 클럽 yourclub",
    # These head the club, unless another column is plainly that.
    "team": "team teamname チーム チーム名 団体 団体名 équipe equipo mannschaft 所属チーム "
    "所属チーム名 команда equipe equipa squadra drużyna tým csapat takım joukkue 队伍 팀 팀명",
    "external_id": "externalid 外部id",
    "member1": "member1 partner1 player1 選手1 メンバー1 プレイヤー1",
    "member2": "member2 partner2 player2 選手2 メンバー2 プレイヤー2",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_HALVES = ("first_name", "last_name")
_NAMING = {"name", "person", "player", *_HALVES}
_HONORIFIC = re.compile("^[おご御]")
_READING = re.compile(r"\(.*(?:カナ|かな|ガナ|がな|よみ|ヨミ|読み|ローマ字|kana|romaji).*\)")


def meaning(heading: str) -> str:
    words = _HONORIFIC.sub("", names.plain(heading[:100])) if heading else ""
    if exact := _MEANINGS.get(re.sub(r"[\W_]", "", words)):
        return exact
    if {_MEANINGS.get(part.strip()) for part in words.split("/")} == {"club", "team"}:
        return "team"
    # This drops a note, as in "Seed (optional)".
    noted = _MEANINGS.get(re.sub(r"\(.*\)|[\W_]", "", words), "")
    return "person" if noted == "name" else noted


def meanings_of(headings: list[str]) -> list[str]:
    """Return each heading's meaning. A reading, as in 氏名(カナ), has none beside its name."""
    found = [(meaning(each), _READING.search(names.plain(each[:100]))) for each in headings]
    written = {each for each, reading in found if not reading}
    if written & _NAMING - {"player"}:
        written |= _NAMING
    return ["" if reading and each in written else each for each, reading in found]


def names_somebody(meanings: list[str]) -> bool:
    return bool({*_NAMING, "member1"} & {*meanings})


def fields_of(meanings: list[str]) -> list[str]:
    """Return the field that each column holds, given all the headings, or "" if it is unused."""
    halves = [half for half in _HALVES if half in meanings]
    settled = {field: field for field in FIELDS} | {"player": ""}
    named = next((each for each in ("name", "person") if each in meanings), None)
    if "member1" in meanings:
        settled |= {named or "team": "name"}
    elif len(halves) == 2 and named != "name":
        settled["player"] = "player"
    elif named:
        # Beside one half of a name, "Name" or "Nom" is the other half.
        [other] = {*_HALVES} - {*halves} if len(halves) == 1 else ["name"]
        settled |= {named: other, "player": "player"}
        if len(halves) == 2:
            settled |= dict.fromkeys(_HALVES, "")
    elif not halves:
        settled["player"] = "name"
    if "club" not in meanings:
        settled.setdefault("team", "club")
    return [settled.get(each, "") for each in meanings]
