"""The Spanish verbs that stories are told with, by the way in which they conjugate."""

REGULAR = """
abalanzar abandonar abatir abrazar abrir abrochar acabar acariciar acceder acechar acelerar aceptar acercar aclarar
acomodar acompañar acuclillar acudir acurrucar adelantar adentrar adoptar aferrar afirmar aflojar agachar agarrar
agazapar agitar agradecer aguantar aguardar agudizar aguzar ahogar ajustar alargar alcanzar alegrar alejar alisar
alumbrar alzar amanecer amartillar amenazar animar anotar anunciar añadir apagar aparecer apartar aplastar aplaudir
aporrear apoyar aprender apresurar aprovechar aproximar apuntar apurar arder arquear arrancar arrastrar arrebatar
arremeter arrimar arrodillar arrojar arrugar asegurar asomar aspirar asustar atacar atar aterrizar atrapar atrever
avanzar avisar ayudar bailar bajar barrer bastar beber besar bloquear bordear bostezar brillar brincar brotar bufar
buscar cabalgar cachear calcular callar calmar cambiar caminar cantar cargar carraspear cavar ceder centrar chapotear
chasquear chillar chocar clavar coger colocar comentar comer comprar comprender concentrar concluir conducir conectar
conjurar conocer contemplar contestar correr cortar crecer creer crujir cruzar cubrir curar deber decidir dedicar
dejar depositar derramar derribar derrumbar desaparecer desatar descansar descargar descubrir desear desenfundar
desenvainar deslizar desmontar desplomar destrozar destruir dibujar dirigir disculpar disfrutar disparar distinguir
doblar dudar echar elevar emerger emitir empujar empuñar encajar encaminar encantar encarar encaramar encoger enarcar
enfocar enfundar enseñar entornar entrar entrecerrar entregar envainar esbozar escalar escapar esconder escribir
escrutar escuchar escudriñar escupir esperar esquivar estallar estirar estrechar estrellar estremecer estudiar evitar
examinar exclamar exhalar existir explicar explorar explotar faltar fijar fingir flotar forcejear formar frenar
frotar fruncir fumar funcionar ganar girar golpear gotear gritar gruñir guardar guiñar gustar hablar hojear huir
hundir ignorar iluminar imaginar imitar impactar importar inclinar incorporar indicar insistir inspeccionar inspirar
intentar internar interrumpir introducir inundar invadir invitar invocar jadear juntar ladear ladrar lanzar largar
lavar leer levantar limitar limpiar llamar llegar llenar llevar llorar lograr luchar manchar marcar marchar mascullar
matar meditar meter mirar molestar montar murmurar musitar necesitar notar obedecer observar ocultar ocupar ocurrir
odiar ofrecer olfatear olvidar opinar optar ordenar pagar palidecer palpar parar parecer parpadear partir pasar pasear
patear pegar penetrar percatar percibir permanecer permitir pesar pisar plantar posar precipitar preguntar preocupar
preparar presentar prestar procurar producir pronunciar proteger protestar pulsar quedar quejar quemar quitar rascar
rasgar reaccionar realizar reanudar rebotar rebuscar recargar rechazar recibir recoger reconocer recorrer recuperar
reflejar refugiar registrar regresar relajar repasar replicar resbalar resistir resoplar respirar responder resultar
retirar retomar retroceder retumbar revisar rezar robar rodear romper rozar rugir sacar sacudir saltar saludar sangrar
secar señalar separar silbar soplar soportar sorprender sospechar subir suceder sudar sufrir sujetar sumar surgir
suspirar susurrar tambalear tantear tapar tardar teclear temer tensar terminar tirar titubear tocar tomar toser
trabajar tragar tratar trepar tumbar unir untar usar utilizar vacilar vencer vendar viajar vibrar vigilar vivir
volcar voltear zambullir zarandear
"""

STEM_CHANGES = {
    ("e", "ie"): """
        acertar advertir apretar ascender asentir atender atravesar calentar cerrar comenzar confesar convertir defender
        descender despertar desplegar empezar encender encerrar entender enterrar entrecerrar extender herir mentir
        negar pensar perder preferir presentir quebrar reventar sentar sentir sugerir temblar tender tropezar verter
    """,
    ("o", "ue"): """
        acordar acostar apostar colar colgar comprobar contar costar demostrar descolgar devolver doler dormir encontrar
        envolver esforzar forzar llover morder morir mostrar mover probar recordar recostar remover resolver resonar
        retorcer revolver rodar rogar soler soltar sonar soñar torcer volar volcar volver
    """,
    ("u", "ue"): "jugar",
    ("e", "i"): """
        ceñir conseguir corregir despedir elegir embestir gemir impedir medir pedir perseguir proseguir rendir repetir
        seguir servir vestir
    """,
    ("i", "í"): "confiar desconfiar desviar enviar espiar guiar vaciar",
    ("u", "ú"): "actuar aullar continuar evaluar reunir situar",
}

# The present, then the preterite, for yo, tú, él, nosotros and ellos.
IRREGULAR = {
    "andar": "ando andas anda andamos andan anduve anduviste anduvo anduvimos anduvieron",
    "caer": "caigo caes cae caemos caen caí caíste cayó caímos cayeron",
    "dar": "doy das da damos dan di diste dio dimos dieron",
    "decir": "digo dices dice decimos dicen dije dijiste dijo dijimos dijeron",
    "estar": "estoy estás está estamos están estuve estuviste estuvo estuvimos estuvieron",
    "haber": "he has ha hemos han hube hubiste hubo hubimos hubieron",
    "hacer": "hago haces hace hacemos hacen hice hiciste hizo hicimos hicieron",
    "ir": "voy vas va vamos van fui fuiste fue fuimos fueron",
    "maldecir": "maldigo maldices maldice maldecimos maldicen maldije maldijiste maldijo maldijimos maldijeron",
    "oír": "oigo oyes oye oímos oyen oí oíste oyó oímos oyeron",
    "oler": "huelo hueles huele olemos huelen olí oliste olió olimos olieron",
    "poder": "puedo puedes puede podemos pueden pude pudiste pudo pudimos pudieron",
    "poner": "pongo pones pone ponemos ponen puse pusiste puso pusimos pusieron",
    "querer": "quiero quieres quiere queremos quieren quise quisiste quiso quisimos quisieron",
    "reír": "río ríes ríe reímos ríen reí reíste rio reímos rieron",
    "saber": "sé sabes sabe sabemos saben supe supiste supo supimos supieron",
    "salir": "salgo sales sale salimos salen salí saliste salió salimos salieron",
    "ser": "soy eres es somos son fui fuiste fue fuimos fueron",
    "sonreír": "sonrío sonríes sonríe sonreímos sonríen sonreí sonreíste sonrió sonreímos sonrieron",
    "tener": "tengo tienes tiene tenemos tienen tuve tuviste tuvo tuvimos tuvieron",
    "traer": "traigo traes trae traemos traen traje trajiste trajo trajimos trajeron",
    "venir": "vengo vienes viene venimos vienen vine viniste vino vinimos vinieron",
    "ver": "veo ves ve vemos ven vi viste vio vimos vieron",
}
IRREGULAR_IMPERFECT = {
    "ir": "iba ibas iba íbamos iban",
    "ser": "era eras era éramos eran",
    "ver": "veía veías veía veíamos veían",
}
PREFIXES = {
    "hacer": "des",
    "poner": "com dis ex im inter pro re su",
    "tener": "con de entre man ob re sos",
    "traer": "a con dis ex",
    "venir": "inter pro",
}

STATES = """
    bastar brillar conocer creer deber desear doler encantar estar existir faltar gustar haber importar llevar llover
    necesitar odiar oler parecer pesar poder preferir querer saber ser soler suponer temblar temer tener vivir
"""
"""Their past is the imperfect, and their present is often a timeless truth."""

ALSO_NOUNS = """
    amenaza anda ayuda baja bajas bajo busca calma camino carga cargo centro cierre cobra cola corro corta corte corto
    cuenta cuento cura deseo despierta despierto dibujo disculpa disparo duda duelo encuentro entrega escala escucha
    esfuerzo espera espía estrecha estrecho estrella estudio falta fija fijo forma freno fuerza gira giro grito guarda
    guía guiño huelo ingreso junta junto juego lanza larga largo limpia limpio llama llamas llena lleno lucha mancha
    marca marco marcha mata muestra oculta oculto odio parte partes paseo paso peso pesa piso planta pregunta presto
    protesta prueba pulso recuerdo reflejo refugio registro regreso río robo rodeo rueda saco sal salto saludo seca seco
    siento sobra son sospecha suelo suelta suelto sueño suma suspiro susurro tapa tensa tenso tira tiro toma trabajo
    trago traje trato tumba uso venda vino viste vuelo
"""
"""Forms that count as verbs only where a noun or an adjective could not stand."""

NEVER_VERBS = "como para entre uno una unas se de hacia este ate ato paro sabia tarde amos ramos rio"
