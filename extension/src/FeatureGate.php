<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Cache\Hook\HTMLFileCache__useFileCacheHook;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\Hook\SkinTemplateNavigation__UniversalHook;
use MediaWiki\Linker\Hook\HtmlPageLinkRendererEndHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageBeforeHTMLHook;
use MediaWiki\Output\Hook\OutputPageCheckLastModifiedHook;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use MediaWiki\Page\Hook\ArticleViewHeaderHook;
use MediaWiki\SpecialPage\Hook\SpecialPage_initListHook;
use MediaWiki\Title\Title;

/**
 * Takes the hooks of every page view for the features that few views need, and builds their handlers only then.
 * Loading a handler just to have it return costs as much as a tenth of the box.
 */
class FeatureGate implements
	ArticleViewFooterHook,
	ArticleViewHeaderHook,
	HTMLFileCache__useFileCacheHook,
	HtmlPageLinkRendererEndHook,
	OutputPageBeforeHTMLHook,
	OutputPageCheckLastModifiedHook,
	ParserFirstCallInitHook,
	SkinTemplateNavigation__UniversalHook,
	SpecialPage_initListHook
{

	private const SERVICES = [
		Demand\QuestionViewHandler::class => [ 'Footpath.Settings', 'Footpath.Tables' ],
		Demand\SpecialPagesHandler::class => [ 'Footpath.Settings' ],
		Faq\Forms\SpecialPagesHandler::class => [ 'Footpath.Settings' ],
		Faq\View\ViewHandler::class => [ 'Footpath.Settings', 'Footpath.Namespaces' ],
		Interests\MenuHandler::class => [ 'Footpath.Settings' ],
		Pseudonyms\ClaimHandler::class => [ 'Footpath.ClaimLookup' ],
		Pseudonyms\MenuHandler::class => [],
		Pseudonyms\NoticeHandler::class =>
			[ 'Footpath.PseudonymStore', 'Footpath.Owners', 'Footpath.ClaimLookup', 'UserIdentityLookup' ],
		Scores\MenuHandler::class => [ 'Footpath.Settings' ],
		Threads\LinksHandler::class => [],
	];

	/** @var array<string,object> */
	private array $handlers = [];
	private bool $threads = false;

	public function __construct( private readonly Namespaces $namespaces ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onHTMLFileCache__useFileCache( $context ): bool {
		return !$this->inFaq( $context->getTitle() )
			|| $this->handler( Faq\View\ViewHandler::class )->onHTMLFileCache__useFileCache( $context );
	}

	/** @inheritDoc */
	public function onOutputPageCheckLastModified( &$modifiedTimes, $out ): void {
		if ( $this->inFaq( $out->getTitle() ) ) {
			$this->handler( Faq\View\ViewHandler::class )->onOutputPageCheckLastModified( $modifiedTimes, $out );
		}
	}

	/** @inheritDoc */
	public function onArticleViewHeader( $article, &$outputDone, &$pcache ): void {
		$page = $article->getTitle();
		$config = $article->getContext()->getConfig();
		$this->threads = $config->get( 'FootpathComments' ) || $config->get( 'FootpathPseudonyms' );
		$needed = [
			Demand\QuestionViewHandler::class => $this->inFaq( $page ),
			Threads\LinksHandler::class => $this->threads,
			Pseudonyms\NoticeHandler::class => $page->isTalkPage() || $page->inNamespace( NS_USER ),
		];
		foreach ( array_keys( array_filter( $needed ) ) as $class ) {
			$this->handler( $class )->onArticleViewHeader( $article, $outputDone, $pcache );
		}
	}

	/** @inheritDoc */
	public function onOutputPageBeforeHTML( $out, &$text ): void {
		if ( $this->threads ) {
			$this->handler( Threads\LinksHandler::class )->onOutputPageBeforeHTML( $out, $text );
		}
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		if ( $this->inFaq( $article->getTitle() ) ) {
			$this->handler( Faq\View\ViewHandler::class )->onArticleViewFooter( $article, $patrolFooterShown );
		}
		if ( $this->threads ) {
			$this->handler( Threads\LinksHandler::class )->onArticleViewFooter( $article, $patrolFooterShown );
		}
	}

	/** @inheritDoc */
	public function onHtmlPageLinkRendererEnd( $linkRenderer, $target, $isKnown, &$text, &$attribs, &$ret ): void {
		if ( $target->inNamespace( NS_USER ) ) {
			$this->handler( Pseudonyms\ClaimHandler::class )
				->onHtmlPageLinkRendererEnd( $linkRenderer, $target, $isKnown, $text, $attribs, $ret );
		}
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onSkinTemplateNavigation__Universal( $sktemplate, &$links ): void {
		$menus = [ Interests\MenuHandler::class, Scores\MenuHandler::class, Pseudonyms\MenuHandler::class ];
		foreach ( $sktemplate->getUser()->isNamed() ? $menus : [] as $class ) {
			$this->handler( $class )->onSkinTemplateNavigation__Universal( $sktemplate, $links );
		}
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onSpecialPage_initList( &$list ): void {
		if ( $this->namespaces->isWanted() ) {
			$this->handler( Faq\Forms\SpecialPagesHandler::class )->onSpecialPage_initList( $list );
			$this->handler( Demand\SpecialPagesHandler::class )->onSpecialPage_initList( $list );
		}
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		foreach ( Features::dormantFunctions( MediaWikiServices::getInstance()->getMainConfig() ) as $function ) {
			$parser->setFunctionHook( $function, static fn () => '' );
		}
	}

	private function inFaq( ?Title $page ): bool {
		return $page && $this->namespaces->isForContributions( $page->getNamespace() );
	}

	private function handler( string $class ): object {
		return $this->handlers[$class] ??= MediaWikiServices::getInstance()->getObjectFactory()
			->createObject( [ 'class' => $class, 'services' => self::SERVICES[$class] ] );
	}
}
