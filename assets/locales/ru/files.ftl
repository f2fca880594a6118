# Загруженные партии и повторы.

game-length = { $n } { $n ->
        [one] ход
        [few] хода
       *[many] ходов
    }
import-how = Приложите файл PDN в поле `файл` или вставьте партию либо позицию в поле `текст`.
import-download = Не удалось скачать файл из Discord. Приложите его ещё раз.
import-too-big = Файл слишком большой: я читаю до { $n } МБ. Разделите его или вставьте одну партию.
import-too-many = В файле больше { $n } партий. Разделите его или вставьте одну партию.
import-empty = Я не нашёл здесь партии. Нужна запись PDN, например: { example-line }
import-gone = Этих партий у меня уже нет: вы загрузили другие, или прошло много времени. Повторите /импорт.
import-list = Я нашёл { $n } { $n ->
        [one] партию
        [few] партии
       *[many] партий
    }. Выберите нужную.
import-unreadable = Не удалось прочитать { $n } { $n ->
        [one] партию
        [few] партии
       *[many] партий
    }:
pdn-game = - Партия { $number }: { $cause }
pdn-move = ход { $number } { $text }. { $cause }
pdn-fen = ошибка в начальной позиции: { $cause }.
pdn-game-type = в теге GameType указано «{ $text }», а в такие шашки я не играю.
pdn-syntax = не понимаю запись «{ $text }».
pdn-too-long = она слишком длинная.
pdn-too-deep = слишком много вариантов, вложенных один в другой.
pdn-io = файл не читается как текст.
menu-games = Партии с { $first } по { $last }
button-start = В начало
button-back = Назад
button-forward = Вперёд
button-skip = +5 ходов
button-end = В конец
replay-alt = Анимация партии { $title }, { $length }.
replay-variation = -# Начиная с { $turn }, это вариант, а не ходы партии.
replay-too-long = Партию длиннее { $n } ходов показать анимацией не могу.
