"""The Spanish verbs that stories are told with, by the way in which they conjugate."""

REGULAR = """
    abalanzar abandonar abatir abrazar abrir abrochar acabar acariciar acceder acechar acelerar aceptar acercar
    aclarar acomodar acompañar activar acuclillar acudir acurrucar adelantar adentrar adivinar adoptar aferrar afirmar
    aflojar agachar agarrar agazapar agitar agradecer agrupar aguantar aguardar agudizar aguzar ahogar ajustar alargar
    alcanzar alegrar alejar alinear alisar alojar alumbrar alzar amanecer amartillar amenazar analizar animar anotar
    anunciar apagar aparecer apartar apañar aplastar aplaudir aplicar aporrear apoyar apreciar aprender apresurar
    aprovechar aproximar apuntar apurar arañar arder arquear arrancar arrastrar arrebatar arremeter arriesgar arrimar
    arrodillar arrojar arrugar asegurar asestar asomar aspirar asustar atacar atar aterrizar atrapar atrever avanzar
    avisar ayudar añadir bailar bajar barrer bastar beber besar bloquear bordear bostezar brillar brincar brotar bufar
    buscar cabalgar cachear calcular callar calmar cambiar caminar canalizar cantar cargar carraspear cavar ceder
    centrar cesar chapotear charlar chasquear chillar chocar clavar coger colisionar colocar comentar comer comprar
    comprender comunicar concentrar concluir conducir conectar confirmar conjurar conocer contemplar contestar correr
    cortar crear crecer creer crujir cruzar cubrir cuidar curar deber decidir dedicar dejar depositar derramar
    derribar derrumbar desaparecer desatar descansar descargar desconectar descubrir desear desenfundar desenvainar
    deslizar desmontar desplomar destrozar destruir dibujar dirigir disculpar disfrutar disparar distinguir doblar
    dudar echar elevar emerger emitir empapar empujar empuñar enarcar encajar encaminar encantar encapuchar encaramar
    encarar encoger enfocar enfrentar enfundar enganchar enseñar ensillar entornar entrar entregar envainar equipar
    esbozar escalar escanear escapar esconder escribir escrutar escuchar escudriñar escupir esfumar esperar esquivar
    estallar estampar estirar estrechar estrellar estremecer estudiar evitar examinar exclamar exhalar existir
    explicar explorar explotar expulsar fallar faltar fijar fingir flotar forcejear formar frenar frotar fruncir fumar
    funcionar ganar girar golpear gotear gritar gruñir guardar guiñar gustar hablar hallar hojear huir hundir hurgar
    ignorar iluminar imaginar imitar impactar importar impulsar inclinar incorporar indicar insistir inspeccionar
    inspirar intentar internar interrogar interrumpir introducir inundar invadir investigar invitar invocar jadear
    juntar ladear ladrar lanzar largar lavar leer levantar liberar limitar limpiar llamar llegar llenar llevar llorar
    lograr luchar manchar manejar marcar marchar mascullar masticar matar meditar meter mirar molestar montar murmurar
    musitar necesitar notar obedecer observar ocultar ocupar ocurrir odiar ofrecer ojear olfatear olisquear olvidar
    opinar optar ordenar pagar palidecer palpar parar parecer parpadear partir pasar pasear patear pegar penetrar
    percatar percibir permanecer permitir pesar pisar plantar posar precipitar preguntar prender preocupar preparar
    presentar presionar prestar procurar producir pronunciar propinar proteger protestar proyectar pulsar quedar
    quejar quemar quitar rascar rasgar rastrear reaccionar realizar reanudar rebotar rebuscar recargar rechazar
    recibir recoger reconocer recorrer recuperar reflejar refugiar registrar regresar relajar rematar repasar replicar
    resbalar resistir resoplar respirar responder resultar retirar retomar retroceder retumbar revisar rezar robar
    rodear romper rozar rugir saborear sacar sacudir saltar saludar sangrar secar separar señalar silbar sobresaltar
    sobrevolar sonrojar soplar soportar sorber sorprender sospechar subir suceder sudar sufrir sujetar sumar surgir
    suspirar susurrar tambalear tantear tapar tardar teclear temer tensar terminar tirar titubear tocar tomar toser
    trabajar tragar tranquilizar transformar tratar trepar tumbar unir untar usar utilizar vacilar vencer vendar
    viajar vibrar vigilar vislumbrar vivir voltear zafar zambullir zarandear
"""

STEM_CHANGES = {
    ("e", "ie"): """
        acertar advertir apretar ascender asentir atender atravesar calentar cerrar comenzar confesar convertir
        defender descender despertar desplegar empezar encender encerrar entender enterrar entrecerrar extender herir
        mentir negar pensar perder preferir presentir quebrar reventar sentar sentir sugerir temblar tender tropezar
        verter
    """,
    ("o", "ue"): """
        acordar acostar apostar colar colgar comprobar contar costar demostrar descolgar devolver doler dormir
        encontrar envolver esforzar forzar llover morder morir mostrar mover probar recordar recostar remover resolver
        resonar retorcer revolver rodar rogar soler soltar sonar soñar torcer volar volcar volver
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
    abandono acuerdo adentro amenaza amenazas anda anuncio apoyo apuesta apuesto arrebato arruga asiento aviso ayuda
    baja bajas bajo barro basta beso bostezo brillo busca calma cambio camino canto carga cargo centro cierre cojo
    comienzo consigo continua continuo corro corta corte corto cuenta cuento cuesta cura descanso deseo despierta
    despierto dibujo disculpa disparo duda dudas duelo encanto encierro encuentro entrega escala escucha esfuerzo
    espera espía estrecha estrecho estrella estrellas estudio falta fija fijo forma formas freno fuerza fuerzas gana
    ganas giro grito guarda guiño gusto guía interna interno juego junta lanza larga largo limpia limpio llama llamas
    llena lleno lucha mancha manchas marca marcha marco mata molesta molesto muestra nota notas oculta oculto odio
    parpadeo parte partes paseo paso pesa peso piso planta pregunta preguntas presto protesta prueba pulso queja
    recuerdo reflejo refugio registro regreso rezo robo rodeo rueda río saco salto saludo seca seco sospecha suelo
    suelta suelto sueño sujeta sujeto suma suspiro susurro tapa tensa tenso tira tiro toma trabajo trago traje trato
    tumba uso vacía vacío venda vino viste vivo vuelco vuelo
"""
"""Forms that count as verbs only where a noun or an adjective could not stand."""

NEVER_VERBS = """
    adelante alegre ataque ate ato bebé café como de dentro entre este excepto hacia incluso junto medias para partes pese
    porqué pronto ramos rio salvo sangre se seria tarde todo una unas uno visto
"""
"""Words that look like verb forms and hardly ever are."""
