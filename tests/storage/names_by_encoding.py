"""Model-written names of players, as the only text of a record that is not ASCII."""

import itertools

NAMES = {
    "gb18030": "柯洁 古力 常昊 聂卫平 马晓春 芈昱廷 时越 唐韦星 范廷钰 陈耀烨 江维杰 杨鼎新 "
    "丁浩 於之莹 芮乃伟 罗洗河 邱峻 彭荃 牛雨田 李钦诚 屠晓宇 "
    "赵晨宇 黄奕中 欧阳锋 清风徐来 潜伏 辜梓豪 绝艺 张三 野狐用户 吳清源 沈括",
    "big5": "周俊勳 林海峰 王立誠 張栩 許皓鋐 王元均 黑嘉嘉 陳詩淵 蕭正浩 林君諺 賴均輔 謝依旻 "
    "簡靖庭 徐靖恩 楊博崴 盧鈺樺 蘇聖芳 彭景華 吳清源 王銘琬 施懿宸 功夫熊貓 阿土伯",
    "shift_jis": "井山裕太 一力遼 芝野虎丸 本因坊秀策 藤沢里菜 上野愛咲美 趙治勲 小林光一 武宮正樹 "
    "木谷實 坂田栄男 依田紀基 高尾紳路 仲邑菫 橋本宇太郎 関航太郎 進藤ヒカル "
    "さくら 十能 佐為 岩本薫",
    "euc_kr": "이세돌 이창호 조훈현 신진서 박정환 최정 변상일 김지석 강동윤 유창혁 서봉수 원성진 "
    "최철한 목진석 오유진 김은지 신민준 조치훈 안국현 홍길동 돌부처 푸른하늘 나현 허영호",
    "latin-1": "José_García Jürgen_Müller François Søren Åsa Iñaki Zoë André Björn Strauß João "
    "Éric Hélène Pál_Balogh Gonçalves Jääskeläinen Þór Núñez Noël Ángel Møller Célia",
}
DECLARATIONS = ("", "UTF-8", "ISO-8859-1", "GB2312", "Big5", "Shift_JIS", "EUC-KR")


def records(encoding, declared, alone=False, moves=2):
    """Each record's bytes and its two names. With `alone`, White's name is ASCII."""
    names = [name.replace("_", " ") for name in NAMES[encoding].split()]
    points = itertools.islice(itertools.product("abcdefghijklmnopqrs", repeat=2), moves)
    line = "".join(f";{'BW'[number % 2]}[{x}{y}]" for number, (x, y) in enumerate(points))
    for black, white in itertools.pairwise([*names, names[0]]):
        white = "guest" if alone else white
        charset = f"CA[{declared}]" if declared else ""
        text = f"(;GM[1]FF[4]{charset}SZ[19]PB[{black}]PW[{white}]{line})"
        yield text.encode(encoding), (black, white)
